"""Firefox, WebKit, and Chromium with its back/forward cache on, as in a user's browser.

Playwright cannot drive the system's Firefox or WebKit, and turns that cache off. Selenium can.
"""

import os
import subprocess
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import WebDriverWait

from tests.support import need


def chromium(downloads, _):
    options = webdriver.ChromeOptions()
    options.binary_location = need("chromium", "google-chrome", hint="install Chromium")
    for flag in "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking":
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    driver = need("chromedriver", hint="install chromium-driver")
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def firefox(downloads, _):
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr", "firefox", hint="install Firefox")
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    driver = need("geckodriver", hint="see .ci/run")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit(downloads, stack):
    driver = need("WebKitWebDriver", hint="install webkit2gtk-driver")
    # WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number.
    command = [need("Xvfb", hint="install xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    screen = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    stack.enter_context(screen)
    stack.callback(screen.terminate)
    env = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(downloads)}
    env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # Compositing is slow without a graphics card
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=os.environ | env))


class Tab:
    """A browser's one tab, with steps that wait for the page."""

    def __init__(self, driver, downloads):
        self.driver = driver
        self.downloads = downloads

    def until(self, condition):
        wait = WebDriverWait(self.driver, 90, 0.05, [WebDriverException])
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            shown = self.driver.execute_script("return document.body.innerText")
            raise AssertionError(f"{self.driver.current_url} shows: {shown[:600]}") from None

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def click(self, text):
        path = f"//*[self::a or self::button][contains(., '{text}')]"
        self.until(lambda: self.driver.find_element("xpath", path)).click()

    def sees(self, selector, text):
        script = "const e = document.querySelector(arguments[0]); return e?.value ?? e?.innerText"
        self.until(lambda: text in (self.driver.execute_script(script, selector) or ""))

    def holds(self, input, output=""):
        script = "return ['input', 'output'].map(id => document.getElementById(id).value)"
        self.until(lambda: self.driver.execute_script(script) == [input, output])

    def fill(self, selector, text):
        self.find(selector).send_keys(text.replace("\n", Keys.ENTER))

    def type(self, text):
        ActionChains(self.driver).send_keys(text).perform()

    def control(self, key):
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys(key).key_up(
            Keys.CONTROL
        ).perform()

    def solve(self, heading):
        self.find("#submit").click()
        self.sees("h1", heading)
        self.until(lambda: self.driver.execute_script("return document.readyState") == "complete")

    def downloads_as(self, link, name, text):
        file = self.downloads / name
        file.unlink(missing_ok=True)
        self.click(link)
        self.until(lambda: file.exists() and file.stat().st_size == len(text))
        assert file.read_text() == text
