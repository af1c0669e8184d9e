from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.urls import include, path

from games.views.common.limits import DOWNLOADS, MAILS, PASSWORDS, SIGN_UPS, limited
from games.views.languages.choosing import follow_account

from . import account, data, email, passwords, signing_in

# Connected with the routes, which are loaded before any view can sign somebody in.
user_logged_in.connect(signing_in.adopt_guest)
user_logged_in.connect(follow_account)
user_logged_out.connect(signing_in.rotate_csrf_secret)

accounts = [
    path("", account.account_page, name="account"),
    path("sign-up/", limited(account.sign_up, SIGN_UPS), name="sign-up"),
    path("sign-in/", limited(account.SignIn.as_view(), PASSWORDS), name="sign-in"),
    path("sign-out/", account.SignOut.as_view(), name="sign-out"),
    path("email/", limited(email.change_email, PASSWORDS), name="change-email"),
    path("email/link/", limited(email.ask_for_link, MAILS), name="ask-for-link"),
    path("email/confirm/<token>/", email.confirm_email, name="confirm-email"),
    path("password/", limited(passwords.ChangePassword.as_view(), PASSWORDS), name="change-password"),
    path("reset/", limited(passwords.ask_for_reset, MAILS), name="ask-for-reset"),
    path(
        "reset/<uidb64>/<token>/",
        limited(passwords.ResetPassword.as_view(), PASSWORDS),
        name="reset-password",
    ),
    path("data/", limited(data.download_data, DOWNLOADS, methods=("GET", "HEAD")), name="download-data"),
    path("delete/", limited(data.delete_data, PASSWORDS), name="delete-data"),
]

urlpatterns = [path("account/", include(accounts))]
