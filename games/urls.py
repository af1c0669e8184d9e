from django.urls import include, path, re_path

from .models import Deal
from .views import (
    account,
    account_data,
    account_passwords,
    boards,
    coach,
    coach_deals,
    daily,
    decks,
    exports,
    leaderboard,
    lobby,
    pairs,
    player,
    preferences,
    replay,
    review,
    saved_games,
    solutions,
    solve,
    table,
)

DAY = r"(?P<day>[0-9]{4}-[0-9]{2}-[0-9]{2})"
GAME = r"(?P<variant>[-\w]+)"
DEAL = rf"{GAME}/(?P<source>{'|'.join(Deal.Source.values)})/(?P<slug>[^/]+)"
NUMBER, SHUFFLE, CUSTOM = ({"source": source} for source in Deal.Source.values)

own_games = [
    path("", saved_games.saved_games, name="saved-games"),
    path("<slug:key>/", table.game_table, name="game"),
    path("<slug:key>/remove/", saved_games.remove_game, name="remove-game"),
    path("<slug:key>/coach/", coach.coach, name="coach"),
    path("<slug:key>/review/", review.review_page, name="review"),
]
accounts = [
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
rankings = [
    path("", leaderboard.solved_deals, name="leaderboard"),
    path("players/", leaderboard.player_ranking, name="player-ranking"),
    path("<slug:variant>/<str:slug>/", leaderboard.deal_ranking, NUMBER, name="ranking-number"),
    path("<slug:variant>/shuffle/<str:slug>/", leaderboard.deal_ranking, SHUFFLE, name="ranking-shuffle"),
]
dailies = [
    path("", daily.dailies, name="daily"),
    re_path(f"^{DAY}/$", daily.dailies, name="daily-day"),
    re_path(f"^{DAY}/{GAME}/$", daily.daily_ranking, name="daily-ranking"),
    path("<slug:variant>/", daily.play_daily, name="play-daily"),
]

urlpatterns = [
    path("games/", include(own_games)),
    path("", lobby.lobby, name="lobby"),
    path("play/", lobby.new_deal, name="play"),
    path("settings/", preferences.settings_page, name="settings"),
    path("settings/deals/", coach_deals.deal_choice, name="deal-choice"),
    path("account/", include(accounts)),
    path("players/<int:pk>/", player.player_page, name="player"),
    path("leaderboard/", include(rankings)),
    path("replays/<int:pk>/", replay.replay, name="replay"),
    path("replays/<int:pk>/moves/", replay.replay, {"download": True}, name="replay-moves"),
    path("daily/", include(dailies)),
    re_path(f"^coach/{DEAL}/$", coach.coach, name="coach-at-deal"),
    path("solve/", solve.solve_page, name="solve"),
    re_path(f"^solve/{DEAL}/$", solve.solution_page, name="solution"),
    path("decks/", decks.decks_page, name="decks"),
    path("decks/play/", decks.play_deck, name="play-deck"),
    path("pairs/", pairs.pairs_page, name="pairs"),
    path("boards/", boards.boards_page, name="boards"),
    re_path(f"^export/{DEAL}/$", exports.export_page, name="export"),
    re_path(f"^export/{DEAL}/steps/$", solutions.step_through, name="step-through"),
    # These take any first word for the name of a game, so they come last.
    path("<slug:variant>/", lobby.new_deal, name="new-deal"),
    path("<slug:variant>/rules/", lobby.rules_page, name="rules"),
    path("<slug:variant>/<str:slug>/", table.deal_table, NUMBER, name="deal-number"),
    path("<slug:variant>/shuffle/<str:slug>/", table.deal_table, SHUFFLE, name="deal-shuffle"),
    path("<slug:variant>/custom/<str:slug>/", table.deal_table, CUSTOM, name="deal-custom"),
]
