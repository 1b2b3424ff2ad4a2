// Starts a saved page from the data in it.
{
  const data = JSON.parse(find(document, "#data").textContent ?? "");
  const element = find(document, "main");
  const source = data.traces ? new RecordedTraces(element, data.traces) : new RecordedRace(element, data);
  document.body.classList.toggle("framed", window.parent !== window);
  find(document, ".player .help").hidden = source instanceof RecordedRace; // which has a button of its own
  const player = new Player(find(document, ".player"), source);
  if (source instanceof RecordedRace) source.view.onChoice = () => player.keepAddress();
}
