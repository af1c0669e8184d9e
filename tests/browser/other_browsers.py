"""Firefox and WebKit, driven by Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver


def _required(*found):
    if not all(found):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This browser or its driver is not installed.")
    return found


@contextmanager
def firefox():
    program, driver = _required(
        shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    )
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@contextmanager
def webkit():
    program, driver, _ = _required(
        next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None),
        shutil.which("WebKitWebDriver"),
        shutil.which("Xvfb"),
    )
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    with _display() as display:
        environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment)) as browser:
            yield browser


@contextmanager
def _display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
