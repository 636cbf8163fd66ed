"""Playwright's fake clock: a page's time passes only when a test says so."""

import asyncio

from playwright.async_api import expect

_STEP_MS = 100
_STEPS = 1500
_BREATH_SECONDS = 0.02  # for the server, which is on real time


async def stop_clock(page_or_window):
    """Before a page loads. It holds for all the tabs of a window."""
    await page_or_window.clock.install(time=0)
    await page_or_window.clock.pause_at(3600)


async def run_until_visible(target):
    """Let the page's time pass, in small steps, until `target` shows."""
    for _ in range(_STEPS):
        if await target.is_visible():
            return
        await target.page.clock.run_for(_STEP_MS)
        await asyncio.sleep(_BREATH_SECONDS)
    await expect(target).to_be_visible()
