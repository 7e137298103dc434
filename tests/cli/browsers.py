"""Headless Chromium and Firefox behind one small interface."""

import base64
import os
import shutil
import socket

from marionette_driver.marionette import Marionette
from selenium import webdriver

# For the scripts that tests run in a page.
HELPERS = """
const all = selector => [...document.querySelectorAll(selector)];
const one = selector => document.querySelector(selector);
const texts = selector => all(selector).map(element => element.textContent);
const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const overlap = boxes => boxes.some(a => boxes.some(b => meet(a, b)));
"""


class Browser:
    """`driver` is Selenium's or Marionette's, which share most of their calls."""

    screen = None

    def resize(self, *screen):
        if screen != self.screen:
            self.set_screen(*screen)
        self.screen = screen

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        self.find(selector).click()

    def type(self, selector, keys):
        """Replaces a field's text."""
        field = self.find(selector)
        field.clear()
        field.send_keys(keys)

    def text(self, selector):
        return self.find(selector).text

    def texts(self, selector):
        return self.run("return texts(arguments[0])", selector)

    def value(self, selector):
        return self.find(selector).get_property("value")


class Chromium(Browser):
    programs = ("chromium", "chromedriver")

    def __init__(self, folder):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        flags = ["headless", "disable-gpu", "disable-quic", "disable-background-networking", "disable-component-update"]
        # Without that cache, Back loads the page again, which is the harder case.
        flags += ["disable-back-forward-cache", f"user-data-dir={folder}"]
        for flag in flags + (["no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(f"--{flag}")
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
        self.go_to, self.back, self.close = self.driver.get, self.driver.back, self.driver.quit
        self.screenshot = self.driver.get_screenshot_as_png

    def set_screen(self, width, height):
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)

    def run(self, body, *arguments):
        return self.driver.execute_script(HELPERS + body, *arguments)


class Firefox(Browser):
    programs = ("firefox-esr",)

    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        preferences = {
            "browser.sessionhistory.max_total_viewers": 0,
            "dom.ipc.processPrelaunch.enabled": False,
            "fission.autostart": False,
        }
        self.driver = Marionette(
            bin=shutil.which("firefox-esr"),
            port=port,
            headless=True,
            prefs=preferences,
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
        )
        self.driver.start_session()
        self.go_to, self.back = self.driver.navigate, self.driver.go_back

    def close(self):
        self.driver.quit(in_app=False)
        self.driver.cleanup()

    def screenshot(self):
        return base64.b64decode(self.driver.screenshot(full=False))

    def set_screen(self, width, height):
        # A window can't be as narrow as a phone, but the element that shows the page in it can.
        self.driver.set_window_rect(width=1400, height=1000)
        with self.driver.using_context("chrome"):
            self.driver.execute_script(
                """const [width, height] = [...arguments].map(size => `${size}px`);
                Object.assign(gBrowser.selectedBrowser.style,
                              {minWidth: width, maxWidth: width, minHeight: height, maxHeight: height});""",
                [width, height],
            )

    def run(self, body, *arguments):
        return self.driver.execute_script(HELPERS + body, arguments, sandbox=None)
