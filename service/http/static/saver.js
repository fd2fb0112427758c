// Runs in the frame that download.js makes, and saves the one file that its parent hands it.

addEventListener("message", (event) => {
  if (event.source !== parent) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(event.data.content);
  link.download = event.data.fileName;
  link.click();
});
