import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.actions import PATIENCE
from tests.servers import need, running

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_UNWANTED = [
    # Chromium builds its address bar's menus as web pages, in two processes for each window.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    # This list replaces Playwright's own. These of its entries keep pages steady,
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("ThirdPartyStoragePartitioning", "AvoidCorsURLLoaderRestartOnRedirect"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable"),
    # and these keep the browser itself off the network.
    *("OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
    *("AimEnabled", "LensOverlay", "MediaRouter"),
]


# By module: while Playwright's event loop lives, Django refuses to touch its database.
@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = need(next(filter(None, map(shutil.which, names)), None), "Chromium")
    with sync_playwright() as playwright:
        arguments = [*_QUIET, f"--disable-features={','.join(_UNWANTED)}"]
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory, demo_installation):
    """A fresh installation with the demo, served by `manage.py start`."""
    with running(tmp_path_factory.mktemp("site"), copy_of=demo_installation) as installation:
        yield installation
        assert "Traceback" not in installation.log


@pytest.fixture
def new_page(browser, site):
    """Each call is another person's browser. Script errors and outside requests fail the test."""
    contexts, faults = [], []

    def watch(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**options):
        contexts.append(context := browser.new_context(base_url=site.url, **options))
        context.set_default_timeout(PATIENCE)
        context.on("console", watch)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", lambda r: "//127.0.0.1:" in r.url or faults.append(r.url))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
