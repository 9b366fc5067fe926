// Joins the parts, and draws the view that the address names.

const articles = [...document.querySelectorAll(".graph")];
const tabs = [...document.querySelectorAll(".top nav button")];
const themeButton = document.querySelector(".theme");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const drawers = new Map();
const address = new Address(draw);
const go = address.go.bind(address);

// Gives the function that draws a view of this graph.
function start(article) {
  const data = JSON.parse(article.querySelector("script").textContent);
  const tree = new FileTree(data);
  const [mapCard, card] = [article.querySelector(".map"), article.querySelector(".findings")];
  const showFindings = (changes) => {
    go({ ...NO_FILTERS, finding: "", ...changes });
    card.scrollIntoView();
    card.querySelector(".list").focus({ preventScroll: true });
  };
  mapCard.hidden = !tree.root.files;
  const map = tree.root.files ? new TrustMap(mapCard, data, tree, go, showFindings) : null;
  const list = card && new FindingList(card, data, go);
  article.querySelector(".pending button")?.addEventListener("click", () => showFindings({ ...NO_PLACE, rule: "pending-description" }));
  return (view) => {
    const place = tree.placeOf(view);
    map?.show(place);
    list?.show(view, place);
  };
}

function draw(view) {
  const isDark = view.theme ? view.theme === "dark" : systemIsDark.matches;
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  themeButton.ariaPressed = isDark;
  const chosen = articles[Number(view.graph) - 1] ?? articles[0];
  articles.forEach((article, index) => {
    article.hidden = article !== chosen;
    tabs[index]?.setAttribute("aria-current", article === chosen);
  });
  if (!chosen) return;
  if (!drawers.has(chosen)) drawers.set(chosen, start(chosen));
  drawers.get(chosen)(view);
}

document.addEventListener("keydown", (event) => {
  const search = document.querySelector(".graph:not([hidden]) [name=search]");
  if (event.key !== "/" || !search || event.target === search) return;
  event.preventDefault();
  search.focus();
});
tabs.forEach((tab, index) => tab.addEventListener("click", () => go({ ...FIRST_VIEW, theme: address.view.theme, graph: String(index + 1) })));
themeButton.addEventListener("click", () => go({ theme: themeButton.ariaPressed === "true" ? "light" : "dark" }, "theme"));
systemIsDark.addEventListener("change", () => draw(address.view));
document.documentElement.classList.add("has-script");
draw(address.view);
// Whoever is sent the address of a finding should land on it. After a reload the browser keeps the place itself.
if (address.view.finding && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  document.querySelector(".graph:not([hidden]) .findings")?.scrollIntoView();
}
