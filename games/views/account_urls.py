"""The routes under /account/."""

from django.urls import path

from . import account, account_data, account_passwords

urlpatterns = [
    path("", account.account_page, name="account"),
    path("sign-up/", account.sign_up, name="sign-up"),
    path("sign-in/", account.SignIn.as_view(), name="sign-in"),
    path("sign-out/", account.SignOut.as_view(), name="sign-out"),
    path("email/", account.change_email, name="change-email"),
    path("password/", account_passwords.ChangePassword.as_view(), name="change-password"),
    path("reset/", account_passwords.AskForReset.as_view(), name="ask-for-reset"),
    path("reset/<uidb64>/<token>/", account_passwords.ResetPassword.as_view(), name="reset-password"),
    path("data/", account_data.download_data, name="download-data"),
    path("delete/", account_data.delete_data, name="delete-data"),
]
