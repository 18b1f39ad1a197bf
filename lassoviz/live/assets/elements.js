// Making the player's elements.

export function element(tag, parent, attributes = {}, text = "") {
  const made =
    tag === "svg"
      ? document.createElementNS("http://www.w3.org/2000/svg", tag)
      : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return parent.appendChild(made);
}

export function button(parent, text, onClick, attributes = {}) {
  const made = element("button", parent, { type: "button", ...attributes }, text);
  made.addEventListener("click", (event) => {
    made.focus({ preventScroll: true }); // Safari would not, and the arrow keys would go astray
    onClick(event);
  });
  return made;
}

// Writing an attribute costs a restyle even when its value is unchanged.
export function press(button, pressed) {
  if (button.ariaPressed !== String(pressed)) button.ariaPressed = pressed;
}
