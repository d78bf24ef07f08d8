"""The pupil's map. A round itself is sat on the pages of a test."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from cat_app.core.errors import Refused
from cat_app.delivery.lobby_views import lobby
from cat_app.delivery.seats import seated_examinee
from cat_app.practice.pupil_map import PupilMap, Status
from cat_app.practice.starting import open_rounds, start_round


@login_not_required
def practice(request: HttpRequest, pk: int) -> HttpResponse:
    """Posting a skill starts a round."""
    if not (examinee := seated_examinee(request)):
        return redirect("home")
    school_class = get_object_or_404(examinee.classes.select_related("course"), pk=pk)
    problem = ""
    if request.method == "POST":
        # A page left open by one pupil must not start a round for the next to sign in.
        if request.POST.get("examinee") != str(examinee.pk):
            return redirect("lobby")
        try:
            return redirect(start_round(examinee, school_class, request.POST.get("skill", "")))
        except Refused as refusal:
            problem = str(refusal)
    try:
        map = PupilMap(examinee, school_class)
    except Refused as refusal:
        return lobby(request, str(refusal))
    present = {skill.status for skill in map.skills}
    context = {
        "examinee": examinee,
        "map": map,
        "problem": problem,
        "round": open_rounds(examinee, school_class).first(),
        "can_do": map.mastered,
        "practised": map.count(Status.PRACTISED),
        "key": [status for status in Status if status in present],
    }
    return render(request, "practice/map.html", context)
