"use strict";
// The script only moves and copies nodes that the templates wrote. It never turns text into markup.
document.documentElement.classList.add("scripted");

// Where there is room, the source stands beside the sentences. Otherwise it opens under the chosen one.
const isWide = matchMedia("(min-width: 52rem)");
// What a marked place of an article held before.
const plainText = new WeakMap();

const chosenIn = (story) => story.querySelector(".sentence[aria-expanded=true]");
const articleIn = (story) => story.querySelector(".source article:not([hidden])");

function close(story) {
  chosenIn(story)?.setAttribute("aria-expanded", "false");
  const place = story.querySelector(".marked");
  if (!place) return;
  place.textContent = plainText.get(place);
  place.classList.remove("marked");
  articleIn(story).hidden = story.querySelector(".source").hidden = true;
}

function choose(sentence) {
  const story = sentence.closest(".story");
  const source = story.querySelector(".source");
  const place = source.querySelector(`[data-place="${sentence.dataset.place}"]`);
  close(story);
  sentence.setAttribute("aria-expanded", "true");
  plainText.set(place, place.textContent);
  place.replaceChildren(...sentence.parentElement.querySelector(".changes").cloneNode(true).childNodes);
  place.classList.add("marked");
  (isWide.matches ? story : sentence.parentElement).append(source);
  place.closest("article").hidden = source.hidden = false;
  const body = place.closest(".body");
  body.scrollTop = place.offsetTop - Math.max(8, (body.clientHeight - place.offsetHeight) / 3);
}

function chooseAndShow(sentence) {
  choose(sentence);
  sentence.parentElement.scrollIntoView({ block: "nearest" });
}

function chooseCutoff(button) {
  const story = button.closest(".story");
  const steps = story.querySelectorAll(".step");
  [...button.parentElement.children].forEach((other, at) => {
    other.setAttribute("aria-pressed", other === button);
    steps[at].hidden = other !== button;
  });
  if (chosenIn(story)?.closest("[hidden]")) {
    close(story);
    arrange(story, button.closest("details").querySelector(".step:not([hidden])"));
  }
}

// A wide page always shows a source: that of the chosen sentence, or else of the first one in `part`.
function arrange(story, part = story) {
  const first = isWide.matches && part.querySelector(".sentence:enabled");
  const sentence = chosenIn(story) ?? first;
  if (sentence) choose(sentence);
}

function focusNeighbour(element, among, step) {
  const all = [...among];
  const next = all[all.indexOf(element) + step];
  next?.focus();
  return next;
}

document.addEventListener("click", (event) => {
  const sentence = event.target.closest(".sentence");
  const cutoff = event.target.closest(".cutoffs button");
  if (cutoff) chooseCutoff(cutoff);
  if (!sentence) return;
  const story = sentence.closest(".story");
  const isByKeyboard = event.detail === 0;
  if (sentence !== chosenIn(story)) chooseAndShow(sentence);
  else if (isByKeyboard) articleIn(story).querySelector(".body").focus();
  else if (!isWide.matches) close(story);
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const story = target.closest(".story");
  if (!story || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (key === "Escape") {
    chosenIn(story)?.focus();
    if (!isWide.matches) close(story);
  } else if (target.matches(".sentence") && (key === "ArrowDown" || key === "ArrowUp")) {
    const sentences = target.closest(".lines").querySelectorAll(".sentence:enabled");
    chooseAndShow(focusNeighbour(target, sentences, key === "ArrowDown" ? 1 : -1) ?? target);
  } else if (target.matches(".cutoffs button") && (key === "ArrowRight" || key === "ArrowLeft")) {
    chooseCutoff(focusNeighbour(target, target.parentElement.children, key === "ArrowRight" ? 1 : -1) ?? target);
  } else {
    return;
  }
  event.preventDefault();
});

function listStories(stories) {
  const contents = document.querySelector(".contents");
  contents.hidden = stories.length < 2;
  stories.forEach((story, at) => contents.add(new Option(story.querySelector("h2").textContent, at)));
  contents.addEventListener("change", () => {
    const heading = stories[contents.value]?.querySelector("h2");
    if (!heading) return;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    stories[contents.value].scrollIntoView();
    contents.value = "";
  });
}

document.addEventListener("DOMContentLoaded", () => {
  const stories = document.querySelectorAll(".story");
  listStories(stories);
  // A digest may have thousands of stories, so each is arranged only when it comes near.
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        observer.unobserve(target);
        arrange(target);
      }
    },
    { rootMargin: "50%" },
  );
  const observeAll = () => stories.forEach((story) => observer.observe(story));
  observeAll();
  isWide.addEventListener("change", observeAll);
});
