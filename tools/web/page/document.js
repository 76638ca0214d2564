// The page's elements, and the line that tells the player what the game cannot.

const NOTICE_MILLISECONDS = 12_000;

/**
 * The first element that matches a selector.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} parent
 * @returns {T}
 */
export function element(selector, type, parent = document) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

const notice = element("#notice", HTMLElement);
let noticeTimer = 0;

/**
 * Shows a text until the next one.
 * @param {string} text
 */
export function announce(text) {
  clearTimeout(noticeTimer);
  notice.textContent = text;
}

/**
 * Shows a text for a while.
 * @param {string} text
 */
export function warn(text) {
  announce(text);
  noticeTimer = window.setTimeout(() => announce(""), NOTICE_MILLISECONDS);
}

export function toggleFullScreen() {
  if (document.fullscreenElement) {
    void document.exitFullscreen();
  } else if (document.fullscreenEnabled) {
    document.documentElement.requestFullscreen().catch(() => warn("The browser refused."));
  }
}
