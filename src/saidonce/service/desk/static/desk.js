// Makes the pages live. Everything else works without it.
const $ = (selector, within = document) => within.querySelector(selector);
const { me, now } = document.body.dataset;
const title = document.title;
const texts = JSON.parse(document.body.dataset.texts);
const clockError = Date.now() - now * 1000;
let cards = null; // By reference, once the first snapshot has come.

/** Returns one of the page's translated texts, with its placeholders filled. */
const say = (name, values) => texts[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);

// Times

function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return say("days", { days: Math.floor(hours / 24), hours: hours % 24 });
  if (hours) return say("hours", { hours, minutes: minutes % 60 });
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function tick(within = document) {
  for (const time of within.querySelectorAll("time.since")) {
    const seconds = Math.max(0, Math.floor((Date.now() - clockError - Date.parse(time.dateTime)) / 1000));
    time.textContent = duration(seconds);
    time.classList.toggle("long", seconds >= 60);
  }
}

function showLocalTimes() {
  const { lang } = document.documentElement;
  const locales = lang === "en" ? [] : [lang]; // English names no country, so the browser picks the clock.
  for (const time of document.querySelectorAll("time.at")) {
    const date = new Date(time.dateTime);
    const day = date.toDateString() === new Date().toDateString() ? {} : { day: "numeric", month: "short" };
    time.textContent = date.toLocaleString(locales, { ...day, hour: "numeric", minute: "2-digit" });
  }
}

// The queue

const inLane = (lane) => [...cards.values()].filter((card) => card.lane === lane);

/** Touches only the rows that changed, so that focus and a screen reader's place are kept. */
function drawLane(section) {
  const list = $(".rows", section);
  const wanted = inLane(section.id).sort((a, b) => a.order - b.order);
  const hadFocus = list.contains(document.activeElement);
  const kept = new Map();
  for (const row of [...list.children]) {
    const card = cards.get(row.dataset.reference);
    if (card?.lane === section.id && card.version === Number(row.dataset.version)) kept.set(card.reference, row);
    else row.remove();
  }
  let place = list.firstElementChild;
  for (const card of wanted) {
    const row = kept.get(card.reference) ?? newRow(card);
    if (row === place) place = place.nextElementSibling;
    else list.insertBefore(row, place);
  }
  $(".count", section).textContent = wanted.length;
  $(".if-full", section).hidden = wanted.length < $(".if-full", section).dataset.longest;
  if (hadFocus && !list.contains(document.activeElement)) $("h2", section).focus({ preventScroll: true });
}

function newRow(card) {
  const row = document.createElement("li");
  row.className = card.owner === me ? "row fresh mine" : "row fresh";
  Object.assign(row.dataset, { reference: card.reference, version: card.version });
  row.innerHTML = card.html; // Escaped by the server's templates.
  tick(row);
  return row;
}

/** When the phone system bridges a call to this person, their queue gives way to its case. */
function openIfGivenToMe(changed) {
  const isGiven = (card) => card.lane === "accepted" && card.owner === me && cards.get(card.reference)?.owner !== me;
  const given = changed.find(isGiven);
  if (given && $("#waiting") && !document.hidden && !submission) location.assign(`/cases/${given.reference}`);
}

function showWaiting() {
  const count = inLane("waiting").length;
  document.title = count ? `(${count}) ${title}` : title;
  Object.assign($("#waiting-count"), { textContent: count, hidden: !count });
}

// Notifications. They can show on a locked screen, so they say nothing of the caller.

const preference = {
  get on() {
    try {
      return Notification.permission === "granted" && localStorage.getItem("notify") === "on";
    } catch {
      return false; // A frame may be denied storage, and some browsers have no notifications.
    }
  },
  set on(wanted) {
    localStorage.setItem("notify", wanted ? "on" : "off");
  },
};

function announce(arrivals) {
  if (!arrivals.length) return;
  const kind = arrivals.some((card) => card.lane === "waiting") ? "call" : "callback";
  const text = say(kind, { count: inLane("waiting").length });
  $("#arrivals")?.replaceChildren(text);
  // With the same tag, several tabs make one notification.
  if (preference.on) new Notification("saidonce", { body: text, tag: arrivals[0].reference }).onclick = () => focus();
}

function offerNotifications(button) {
  if (!button || !("Notification" in window) || Notification.permission === "denied") return;
  const show = () => {
    button.setAttribute("aria-pressed", preference.on);
    button.hidden = Notification.permission === "denied";
  };
  button.onclick = async () => {
    preference.on = !preference.on && (await Notification.requestPermission()) === "granted";
    show();
  };
  show();
}

// The case page

let newsAsked = 0;

/** Says what became of the case, and leaves the page alone: the person may be typing. */
async function checkCase(news, message) {
  const { reference, version, url } = news.dataset;
  const card = message.cards.find((card) => card.reference === reference);
  const isAbsent = message.type === "snapshot" || message.gone.includes(reference);
  if (card ? card.version <= Number(version) : !isAbsent) return;
  const asked = ++newsAsked;
  const address = new URL(url, location);
  address.searchParams.set("since", version);
  const response = await fetch(address, { redirect: "manual" }).catch(() => null);
  if (response?.status === 404) location.reload(); // It has been erased.
  const html = response?.status === 200 && (await response.text());
  if (html && asked === newsAsked && html !== news.shown) news.innerHTML = news.shown = html;
}

// Forms

let submission = null; // The submit event that is taking this page away.

function submitOnce(event) {
  if (submission && event.timeStamp - submission.timeStamp < 2000) event.preventDefault();
  else submission = event;
}

/** It would send a form twice, or press whatever the next page puts under the pointer. */
function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("a, button")) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Typing that was not sent outlives a save, a reload or a sign-in. Only the tab's next page gets it. */
const drafts = {
  keep() {
    if (submission?.target.matches(".who")) return; // Signing out.
    const typed = [...document.querySelectorAll(".questions form, :popover-open form")]
      .filter((form) => form !== submission?.target)
      .map((form) => [form.closest("[id]").id, [...new FormData(form)].filter(([name]) => name !== "csrf")]);
    if (typed.length) sessionStorage.drafts = JSON.stringify({ owner: this.owner, typed });
  },
  restore() {
    const { owner, typed } = JSON.parse(sessionStorage.drafts ?? "{}");
    delete sessionStorage.drafts;
    for (const [id, fields] of owner === this.owner ? typed : []) {
      const holder = document.getElementById(id);
      const form = holder?.querySelector("form");
      if (!form) continue;
      const boxes = [...form.querySelectorAll("[type=checkbox]")];
      for (const box of boxes) box.checked = fields.some(([name, value]) => name === box.name && value === box.value);
      for (const [name, value] of fields) {
        if (!boxes.some((box) => box.name === name)) form.elements[name].value = value;
      }
      if (holder.popover) holder.showPopover();
    }
  },
  owner: `${me} ${$("#news")?.dataset.reference}`,
};

function keepDrafts() {
  try {
    drafts.restore();
    addEventListener("pagehide", () => drafts.keep());
  } catch {
    // A frame may be denied storage.
  }
}

/** So that a reload or the back button neither sends a form again nor repeats its confirmation. */
function settleAddress() {
  const address = new URL($("#news")?.dataset.page ?? location, location);
  address.hash = location.hash;
  if (address.searchParams.has("done")) address.searchParams.delete("done");
  history.replaceState(null, "", address);
}

// The connection

function showConnection(state) {
  const connection = $("#connection");
  if (connection.dataset.state !== state) connection.textContent = texts[state];
  connection.dataset.state = state;
}

function receive(message) {
  if (message.type === "lost") return showConnection("lost");
  if (message.type === "signed-out") return leaveIfSignedOut();
  if (message.type === "change" && !cards) return;
  const isArrival = (card) =>
    ["waiting", "callbacks"].includes(card.lane) && cards.get(card.reference)?.lane !== card.lane;
  const arrivals = cards ? message.cards.filter(isArrival) : [];
  if (message.type === "change") openIfGivenToMe(message.cards);
  if (message.type === "snapshot") cards = new Map();
  for (const reference of message.gone ?? []) cards.delete(reference);
  for (const card of message.cards) cards.set(card.reference, card);
  showConnection("live");
  document.querySelectorAll(".lane[id]").forEach(drawLane);
  showWaiting();
  if ($("#news")) checkCase($("#news"), message);
  announce(arrivals);
}

async function leaveIfSignedOut() {
  if (!(await Stream.isSignedOut())) return;
  location.replace(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
}

/** Without a shared worker, only the tabs in view hold a connection. */
function followAlone() {
  const stream = new Stream(receive);
  const follow = () => (document.hidden ? stream.close() : stream.open());
  document.addEventListener("visibilitychange", follow);
  follow();
}

function follow() {
  const script = $("#stream").src;
  showConnection("connecting");
  try {
    new SharedWorker(script).onerror = followAlone;
    new BroadcastChannel(script).onmessage = (event) => receive(event.data);
  } catch {
    followAlone();
  }
}

addEventListener("submit", submitOnce);
addEventListener("click", ignoreSecondClick, true);
addEventListener("load", settleAddress);
// Typing into a correction replaces the old value, but not a draft.
document.addEventListener("toggle", ({ target }) => {
  const field = $("input:focus", target);
  if (field && field.value === field.defaultValue) field.select();
}, true);
// A page restored from the browser's memory has missed events.
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.body.classList.add("ticking");
tick();
setInterval(tick, 1000);
showLocalTimes();
keepDrafts();
offerNotifications($("#notify"));
follow();
