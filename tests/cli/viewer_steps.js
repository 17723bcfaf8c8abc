// Uses the graph page as a person would, and leaves what it saw in an <output> element.
{
  const find = (selector) => document.querySelector(selector);
  const count = (selector) => document.querySelectorAll(selector).length;
  const click = (selector) => find(selector).dispatchEvent(new MouseEvent("click", {bubbles: true}));
  const point = (type, clientX, clientY) =>
      find("main").dispatchEvent(new PointerEvent(type, {bubbles: true, clientX, clientY}));
  const box = () => find("main svg").getBoundingClientRect();
  const seen = {opening: find("aside").textContent};

  click("nav button");
  seen.folded = count("main .node");
  click("#s1");
  seen.inScope = find("nav").textContent;
  click("#unfold");
  seen.unfolded = count("main .node");

  const small = box();
  click("#zoom-in");
  const large = box();
  seen.zoomed = Number((large.width / small.width).toFixed(2));
  point("pointerdown", 100, 100);
  point("pointermove", 130, 120);
  point("pointerup", 130, 120);
  seen.panned = [Math.round(box().x - large.x), Math.round(box().y - large.y)];

  find("#search").value = "SCRIPT";
  find("#search").dispatchEvent(new Event("input"));
  seen.matches = count("main .match");
  find("#search").dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
  seen.found = find("aside h2").textContent;
  seen.injected = count("b");

  const output = document.body.appendChild(document.createElement("output"));
  Object.assign(output, {id: "seen", textContent: JSON.stringify(seen)});
}
