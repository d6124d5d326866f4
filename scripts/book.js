// Turns each <div data-example="NAME"> of the manual into a button, which plays that example of the gallery in the page.
for (const place of document.querySelectorAll("[data-example]")) {
  const name = place.dataset.example;
  const button = document.createElement("button");
  button.textContent = `▶ Play ${name} here`;
  button.style = "padding: 0.5em 1em; font: inherit; cursor: pointer";
  button.onclick = () => {
    const game = document.createElement("iframe");
    game.src = `play/${name}/index.html`;
    game.title = name;
    game.allow = "autoplay; fullscreen; gamepad";
    game.style = "width: 100%; aspect-ratio: 16 / 9; border: 0";
    game.onload = () => game.contentWindow.focus();
    button.replaceWith(game);
  };
  place.append(button);
}
