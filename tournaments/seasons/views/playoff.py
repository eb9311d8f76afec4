"""The form that starts a season's playoff."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rulebook.messages import RuleError
from tournaments.core.access import Right
from tournaments.core.credentials import digest
from tournaments.rounds.commands.seeds import refuse_if_counting
from tournaments.seasons.commands.playoff import RESERVES, start_playoff
from tournaments.seasons.queries.playoff import Candidate, PlayoffPlan, plan_playoff, playoff_of
from tournaments.seasons.views.visits import SeasonVisit, season_page
from tournaments.stores.queries.events import has_round
from tournaments.web.errors import refusals_on, status_for


class PlayoffForm(forms.Form):
    cut = forms.TypedChoiceField(label=_("Cut"), coerce=int)
    here = forms.MultipleChoiceField(required=False)
    move_up = forms.BooleanField(label=_("Fill empty places from further down the table"), required=False)
    seen = forms.CharField(required=False)

    def __init__(self, plan: PlayoffPlan, data: QueryDict | None = None) -> None:
        self.plan = plan
        table = [(candidate.person.uid, candidate.row.rank) for candidate in plan.candidates]
        self.fingerprint = digest(repr((table, plan.usual_cut)))[:16]
        self.is_outdated = data is not None and data.get("seen", self.fingerprint) != self.fingerprint
        here = [candidate.person.uid for candidate in plan.expected]
        super().__init__(
            None if self.is_outdated else data, initial={"cut": plan.usual_cut, "here": here, "move_up": True}
        )
        cuts = [(size, gettext("Top %(size)s") % {"size": size}) for size in plan.cuts]
        for name, choices in (("cut", cuts), ("here", table)):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices
        if plan.has_every_size:
            self.fields["cut"].widget = forms.NumberInput({"min": plan.cuts[0], "max": plan.cuts[-1]})
        self.fields["move_up"].help_text = gettext(
            "Up to %(count)s more wait in table order, and move up if someone is dropped or removed before "
            "round 1. Untick this if only those ticked are here."
        ) % {"count": RESERVES}

    @property
    def lines(self) -> list[tuple[Candidate, bool]]:
        """Each candidate, and whether they are ticked."""
        here = self["here"].value() or ()
        return [(each, each.person.uid in here) for each in self.plan.candidates]

    @property
    def absent(self) -> list[str]:
        """The UIDs of those who were unticked or passed over. Nothing is known of those further down."""
        here, candidates = self.cleaned_data["here"], self.plan.candidates
        ticked = [candidate for candidate in candidates if candidate.person.uid in here]
        asked = [*self.plan.expected, *ticked] if self.cleaned_data["move_up"] else candidates
        line = max(candidate.row.rank for candidate in asked)
        return [each.person.uid for each in candidates if each.row.rank <= line and each not in ticked]


@season_page(Right.RUN)
def start(visit: SeasonVisit) -> HttpResponse:
    if started := playoff_of(visit.season):
        messages.info(
            visit.request, gettext("The season has this playoff already. To start again, delete it.")
        )
        return redirect("staff:console", started.pk)
    posted = visit.request.POST if visit.request.method == "POST" else None
    try:
        if posted is None:  # The command says it too, beside what was ticked.
            refuse_if_counting(visit.store)
        plan = plan_playoff(visit.season)
    except RuleError as error:
        status = 200 if posted is None else 400
        return visit.render("seasons/playoff.html", {"obstacle": error.message, "code": error.code}, status)
    form = PlayoffForm(plan, posted)
    if form.is_valid():
        with refusals_on(form):
            playoff, _is_new = start_playoff(
                visit.account, visit.season, form.cleaned_data["cut"], absent=form.absent
            )
            return redirect("staff:console", playoff.pk)
    unfinished = visit.season.tournaments.filter(has_round(), finished=False)  # Not next week's.
    context = {"form": form, "unfinished": unfinished.exists()}
    return visit.render("seasons/playoff.html", context, 400 if form.is_outdated else status_for(form))
