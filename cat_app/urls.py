from django.contrib import admin
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path, reverse_lazy

from cat_app.course.views import offer
from cat_app.demo import admin_views as demo_admin
from cat_app.demo.views import try_demo
from cat_app.installation.views import health
from itembank.views import serve_image

urlpatterns = [
    path("", include("cat_app.delivery.urls")),
    path("", include("cat_app.teachers.urls")),
    path("", include("cat_app.checks.urls")),
    path("", include("cat_app.reports.urls")),
    path("", include("cat_app.marking.urls")),
    path("", include("cat_app.records.urls")),
    path("", include("cat_app.department.urls")),
    path("", include("cat_app.practice.urls")),
    path("api/", include("cat_app.api.urls")),
    path("lti/", include("cat_app.lti.urls")),
    path("try/", try_demo, name="try"),
    path("images/<slug:digest>", serve_image, name="image"),
    path("sign-in/", auth.LoginView.as_view(), name="login"),
    path("sign-out/", login_not_required(auth.LogoutView.as_view()), name="logout"),
    path(
        "password/",
        auth.PasswordChangeView.as_view(
            template_name="form.html",
            success_url=reverse_lazy("classes"),
            extra_context={"title": "Change your password", "button": "Change it"},
        ),
        name="password",
    ),
    path("health/", health, name="health"),
    path("admin/remove-demo/", admin.site.admin_view(demo_admin.remove), name="remove_demo"),
    path("admin/maths-course/", admin.site.admin_view(offer), name="maths_course"),
    path("admin/", admin.site.urls),
]
