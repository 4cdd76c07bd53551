// A figure opens over the page, at a size that can be read, and scrolls if the screen is smaller.
document.addEventListener("DOMContentLoaded", () => {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "enlarged";
  dialog.innerHTML = "<button>Close</button><img>";
  dialog.addEventListener("click", () => dialog.close());
  for (const figure of document.querySelectorAll("article img:not(a img)")) {
    const button = document.createElement("button");
    button.className = "enlarge";
    figure.replaceWith(button);
    button.append(figure);
    button.addEventListener("click", () => {
      Object.assign(dialog.lastChild, { src: figure.src, alt: figure.alt });
      dialog.showModal();
      dialog.scrollTo(0, 0);
    });
  }
});
