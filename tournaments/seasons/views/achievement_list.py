"""Editing a season's list of achievements."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.core.access import Right
from tournaments.seasons.commands import achievement_list as commands
from tournaments.seasons.forms import AchievementChangeForm, AchievementForm
from tournaments.seasons.queries.lookups import find_achievement
from tournaments.seasons.views.visits import SeasonVisit, season_action, season_page
from tournaments.web.errors import refusals_on, status_for
from tournaments.web.forms.validation import cleaned


@season_page(Right.RUN)
def achievement_list(visit: SeasonVisit) -> HttpResponse:
    form = AchievementForm(visit.request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            commands.add_achievement(visit.account, visit.season, **form.cleaned_data)
            visit.say(_("Saved."))
            return visit.go("season-achievements", visit.season.pk)
    rows = list(map(AchievementChangeForm, visit.season.achievements.order_by("retired", "pk")))
    return visit.render("seasons/achievement_list.html", {"form": form, "rows": rows}, status_for(form))


@season_action
def change_achievement(visit: SeasonVisit, achievement_uid: str) -> None:
    form = AchievementChangeForm(find_achievement(visit.season, achievement_uid), visit.request.POST)
    cleaned(form)
    retired = {"yes": True, "no": False}.get(visit.request.POST.get("retired", ""))
    commands.change_achievement(
        visit.account, visit.season, achievement_uid, retired=retired, **form.changed_values
    )
    visit.say(_("Saved."))
