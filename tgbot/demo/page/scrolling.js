// The chat follows its newest message, unless the reader has scrolled away from it.

const NEAR_PX = 40;

export function createScroller(root) {
  const scroller = root.querySelector(".scroller");
  const button = root.querySelector(".to-newest");
  let isFollowing = true;
  let lastTop = 0;

  function scrollToNewest() {
    isFollowing = true;
    follow();
  }

  function follow() {
    if (isFollowing) scroller.scrollTop = scroller.scrollHeight;
    lastTop = scroller.scrollTop;
    button.hidden = isFollowing;
  }

  scroller.onscroll = () => {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    // A message that grows also leaves a gap below, but only the reader scrolls up.
    if (scrollHeight - scrollTop - clientHeight < NEAR_PX) isFollowing = true;
    else if (scrollTop < lastTop) isFollowing = false;
    lastTop = scrollTop;
    button.hidden = isFollowing;
  };

  button.onclick = () => {
    scroller.focus();
    scrollToNewest();
  };

  new ResizeObserver(follow).observe(scroller);

  return { scrollToNewest, follow };
}
