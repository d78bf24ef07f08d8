import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cat_app.settings")
application = get_wsgi_application()

# Import every view now and set it all aside from the garbage collector, so that workers share
# the memory and no examinee's request pays for either.
reverse("home")
gc.freeze()
