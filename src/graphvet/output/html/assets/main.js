const articles = [...document.querySelectorAll(".graph")];
const tabs = [...document.querySelectorAll(".top nav button")];
const started = new Set();

function start(article) {
  const data = JSON.parse(article.querySelector("script").textContent);
  const card = article.querySelector(".findings");
  const list = card && new FindingList(card, data, () => map.choose());
  const map = new TrustMap(article.querySelector(".map"), data, (place) => list?.showPlace(place));
  started.add(article);
}

function showGraph(chosen) {
  articles.forEach((article, index) => {
    article.hidden = index !== chosen;
    tabs[index]?.setAttribute("aria-current", index === chosen);
  });
  if (!started.has(articles[chosen])) start(articles[chosen]);
}

function followTheme() {
  const button = document.querySelector(".theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const setDark = (isDark) => {
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    button.setAttribute("aria-pressed", isDark);
  };
  setDark(system.matches);
  system.addEventListener("change", () => setDark(system.matches));
  button.addEventListener("click", () => setDark(document.documentElement.dataset.theme !== "dark"));
}

document.addEventListener("keydown", (event) => {
  const search = document.querySelector(".graph:not([hidden]) [name=words]");
  if (event.key !== "/" || !search || event.target === search) return;
  event.preventDefault();
  search.focus();
});
document.documentElement.classList.add("has-script");
followTheme();
tabs.forEach((tab, index) => tab.addEventListener("click", () => showGraph(index)));
if (articles.length) showGraph(0);
