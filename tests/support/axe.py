"""Ask axe-core what keeps people with disabilities from using a page."""

from pathlib import Path

import pytest

_AXE = Path(__file__).parents[1] / "page/node_modules/axe-core/axe.min.js"
# Axe yields through timers, which never fire while a test holds the page's clock. So it is given
# a `setTimeout` of its own, on the clock of animations. Evaluated code is exempt from the CSP.
_RUN = """async () => {
  const setTimeout = (action, delay) => {
    const timer = delay ? new Animation(new KeyframeEffect(null, [], delay)) : null;
    if (!timer) return void queueMicrotask(action);
    timer.onfinish = action;
    timer.play();
    return timer;
  };
  const clearTimeout = (timer) => timer && (timer.onfinish = null);
  %s;
  return (await axe.run({ preload: false, resultTypes: ["violations"] })).violations;
}"""


async def violations(page):
    """A line for each rule that a Playwright page breaks, with the elements that break it."""
    if not _AXE.exists():
        pytest.skip("axe-core is not installed: run `make tests/page/node_modules`")
    return [
        f"{rule['id']}: {rule['help']} ({', '.join(node['target'][0] for node in rule['nodes'])})"
        for rule in await page.evaluate(_RUN % _AXE.read_text(encoding="utf-8"))
    ]
