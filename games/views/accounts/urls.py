from django.urls import include, path

from . import account, data, passwords

accounts = [
    path("", account.account_page, name="account"),
    path("sign-up/", account.sign_up, name="sign-up"),
    path("sign-in/", account.SignIn.as_view(), name="sign-in"),
    path("sign-out/", account.SignOut.as_view(), name="sign-out"),
    path("email/", account.change_email, name="change-email"),
    path("password/", passwords.ChangePassword.as_view(), name="change-password"),
    path("reset/", passwords.AskForReset.as_view(), name="ask-for-reset"),
    path("reset/<uidb64>/<token>/", passwords.ResetPassword.as_view(), name="reset-password"),
    path("data/", data.download_data, name="download-data"),
    path("delete/", data.delete_data, name="delete-data"),
]

urlpatterns = [path("account/", include(accounts))]
