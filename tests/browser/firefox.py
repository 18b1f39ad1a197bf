"""A stock Firefox, which Playwright cannot drive."""

import shutil

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait


class Firefox(webdriver.Firefox):
    def __init__(self):
        options = webdriver.FirefoxOptions()
        options.add_argument("--headless")
        super().__init__(options, webdriver.FirefoxService(shutil.which("geckodriver")))
        self.set_window_size(1300, 1000)

    def wait_for(self, condition, *arguments):
        WebDriverWait(self, 40).until(
            lambda _: self.execute_script(f"return Boolean({condition})", *arguments), condition
        )

    def work_the_dots(self, figure, index=0):
        """Guess if asked; then type, press, and drag both the slider and a dot of drag_the_dots."""
        card = self.find_elements("css selector", ".lv-figure")[index]
        self.execute_script("arguments[0].scrollIntoView({block: 'center'})", card)

        def part(selector):
            return card.find_element("css selector", selector)

        def shows(**values):
            caption = figure.picture(**values).caption
            self.wait_for("arguments[0].textContent === arguments[1]", part(".lv-caption"), caption)

        for skip in card.find_elements("css selector", ".lv-skip"):
            skip.click()
        part(".lv-box").send_keys(Keys.END, Keys.BACKSPACE * 8, "123.456", Keys.ENTER)
        shows(lam=123.456)
        part("[data-control=lam] button").click()
        ActionChains(self).send_keys(Keys.ARROW_RIGHT).perform()
        stops = figure.scene.controls[0].stops
        shows(lam=stops[1])
        handle = part("input[type=range]")
        ActionChains(self).drag_and_drop_by_offset(handle, handle.size["width"] // 2, 0).perform()
        shows(lam=stops[-1])
        before = part(".lv-caption").text
        # The blue dots are thick about the origin, a little right of the panel's middle.
        hand = ActionChains(self).move_to_element_with_offset(part(".lv-draggable"), 22, -6)
        hand.click_and_hold().move_by_offset(60, -70).release().perform()
        self.wait_for("arguments[0].textContent !== arguments[1]", part(".lv-caption"), before)
