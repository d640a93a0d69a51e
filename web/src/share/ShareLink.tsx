import { useState } from "preact/hooks";
import { openShareSheet } from "../device/shareSheet";
import { words } from "../messages/language";
import { Copyable } from "../ui/Copyable";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import "./ShareLink.css";

const QrCode = lazy(async () => (await import("../ui/QrCode")).QrCode, { withPageWords: false });

interface Props {
  label: string;
  url: string;
  /** The sentence that goes before the link in a message. */
  text: string;
  /** The QR code is shown from the start, and not behind a button. */
  withQr?: boolean;
}

/** Every way to hand out a link: WhatsApp, Telegram, the clipboard, the share sheet and a QR code. */
export function ShareLink({ label, url, text, withQr = false }: Props) {
  const { site } = words();
  const [showsQr, setShowsQr] = useState(withQr);
  const escaped = encodeURIComponent;
  const messengers = [
    ["WhatsApp", "whatsapp", `https://wa.me/?text=${escaped(`${text} ${url}`)}`],
    ["Telegram", "telegram", `https://t.me/share/url?url=${escaped(url)}&text=${escaped(text)}`],
  ] as const;

  return (
    <>
      <div class="buttons wrapping messengers">
        {messengers.map(([name, icon, href]) => (
          <a key={name} class={`button ${icon}`} href={href} target="_blank" rel="noreferrer">
            <Icon name={icon} /> {name}
          </a>
        ))}
      </div>
      <Copyable key={url} label={label} text={url} secondary>
        {"share" in navigator && (
          <button
            type="button"
            class="button square"
            aria-label={site.share}
            onClick={() => openShareSheet({ text, url })}
          >
            <Icon name="share" />
          </button>
        )}
        {!withQr && (
          <button
            type="button"
            class="button square"
            aria-label={site.qrCode}
            aria-expanded={showsQr}
            onClick={() => setShowsQr(!showsQr)}
          >
            <Icon name="qr" />
          </button>
        )}
      </Copyable>
      {showsQr && <QrCode url={url} />}
    </>
  );
}
