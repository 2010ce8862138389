// Added to each page by the preview server: reloads the page when the site changes.

/** @param {{address: string, edition: string, error: string}} news */
export async function watch({ address, edition, error }) {
  if (error) {
    const notice = Object.assign(document.createElement("pre"), { className: "cc-fault" });
    notice.role = "alert";
    notice.textContent = error;
    document.body.append(notice);
  }
  while (true) {
    // A browser allows few connections to one server, so a hidden tab gives its own up.
    const hidden = new AbortController();
    const giveUp = () => hidden.abort();
    document.addEventListener("visibilitychange", giveUp);
    try {
      if (document.hidden) throw new Error("Nobody is looking.");
      const reply = await fetch(`${address}?${edition}`, { method: "POST", signal: hidden.signal });
      if (reply.ok && await reply.text() !== edition) return location.reload();
      if (!reply.ok) return;
    } catch {
      await new Promise((resume) => setTimeout(resume, document.hidden ? 250 : 1000));
    }
    document.removeEventListener("visibilitychange", giveUp);
  }
}
