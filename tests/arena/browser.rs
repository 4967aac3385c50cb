//! Just enough of the DevTools protocol to open a page in Chromium, press keys and click.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::wait_until;

/// Chromium takes commands on descriptors 3 and 4, and runs as root only without its sandbox.
const LAUNCH: &str = r#"[ "$(id -u)" = 0 ] && unsandboxed=--no-sandbox
    exec "${CHROMIUM:-chromium}" $unsandboxed --headless --disable-gpu --disable-quic --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync \
        --window-size=1280,900 --remote-debugging-pipe --user-data-dir="$0" 3<&0 4>&1 >/dev/null"#;

pub struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    _profile: TempDir,
}

impl Browser {
    pub fn open(page: &Path) -> Self {
        let profile = TempDir::new().unwrap();
        let mut launch = Command::new("sh");
        launch.args(["-c", LAUNCH]).arg(profile.path());
        launch.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = launch.spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, session: None, calls: 0, _profile: profile };

        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser.call("Runtime.enable", json!({}));
        browser.call("Page.navigate", json!({ "url": format!("file://{}", page.display()) }));
        wait_until(|| browser.eval("location.protocol + document.readyState") == "file:complete");
        browser
    }

    pub fn eval(&mut self, expression: &str) -> Value {
        let parameters = json!({ "expression": expression, "returnByValue": true });
        let mut reply = self.call("Runtime.evaluate", parameters);
        assert!(reply["exceptionDetails"].is_null(), "{expression}: {reply}");
        reply["result"]["value"].take()
    }

    pub fn count(&mut self, selector: &str) -> u64 {
        self.eval(&format!("document.querySelectorAll({selector:?}).length")).as_u64().unwrap()
    }

    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({selector:?}).textContent"));
        text.as_str().unwrap().to_owned()
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let size =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    pub fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({ "type": kind, "key": key }));
        }
    }

    pub fn click(&mut self, selector: &str) {
        let mut event = self.eval(&format!(
            "{{ const element = document.querySelector({selector:?});
                element.scrollIntoView({{ block: 'center' }});
                const box = element.getBoundingClientRect();
                ({{ x: box.x + box.width / 2, y: box.y + box.height / 2, button: 'left', clickCount: 1 }}) }}"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            event["type"] = kind.into();
            self.call("Input.dispatchMouseEvent", event.clone());
        }
    }

    /// Fails if the page has thrown an exception meanwhile.
    fn call(&mut self, method: &str, parameters: Value) -> Value {
        const ADVICE: &str = "Chromium does not answer; install it, or name it in CHROMIUM";
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.process
            .stdin
            .as_ref()
            .unwrap()
            .write_all(format!("{request}\0").as_bytes())
            .expect(ADVICE);
        loop {
            let bytes = (&mut self.replies).split(0).next().expect(ADVICE).unwrap();
            let mut message: Value = serde_json::from_slice(&bytes).unwrap();
            let is_failure =
                message["method"] == "Runtime.exceptionThrown" || !message["error"].is_null();
            assert!(!is_failure, "{message}");
            if message["id"] == self.calls {
                return message["result"].take();
            }
        }
    }
}

impl Drop for Browser {
    /// Waiting closes the command pipe, at which Chromium exits.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
