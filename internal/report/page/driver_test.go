package page

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
)

// A browser is one tab, with real input events. Chromium speaks the DevTools protocol and
// Firefox speaks WebDriver BiDi: both are JSON calls over a WebSocket on loopback.
type browser interface {
	navigate(url string) error
	// evaluate returns the value of a JavaScript expression, which is a string or a promise of one.
	evaluate(expression string) (string, error)
	click(x, y float64) error
	// press holds keys down in order, such as "Control" and "v", and then lets them go.
	press(keys ...string) error
	resize(width, height int) error
	// pdf prints with the default settings, which leave out backgrounds.
	pdf() ([]byte, error)
}

type object = map[string]any

type connection struct {
	ctx     context.Context
	socket  *websocket.Conn
	session string // Chromium's, for the tab
	calls   int
}

// start runs a browser with a new profile, and connects to the address that it prints.
func start(t *testing.T, path string, command func(profile string) []string) *connection {
	// The browser's helpers may still write to the profile as it exits, which would fail t.TempDir's clean-up.
	profile, err := os.MkdirTemp("", "dungeonfuzz-profile-")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(profile) })
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Minute)
	t.Cleanup(cancel)

	args := command(profile)
	process := exec.CommandContext(ctx, args[0], args[1:]...)
	process.Env = append(os.Environ(), "HOME="+profile, "TMPDIR="+profile)
	stderr, err := process.StderrPipe()
	must(t, err)
	must(t, process.Start())
	t.Cleanup(func() { cancel(); _ = process.Wait() })

	var log, address string
	for lines := bufio.NewScanner(stderr); address == "" && lines.Scan(); log += lines.Text() + "\n" {
		address = regexp.MustCompile(`ws://127\.0\.0\.1:\S+`).FindString(lines.Text())
	}
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	socket, _, err := websocket.Dial(ctx, address+path, nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	socket.SetReadLimit(-1)
	return &connection{ctx: ctx, socket: socket}
}

func (c *connection) call(method string, params object, result any) error {
	c.calls++
	request := object{"id": c.calls, "method": method, "params": params}
	if c.session != "" {
		request["sessionId"] = c.session
	}
	err := wsjson.Write(c.ctx, c.socket, request)
	for err == nil {
		var reply struct {
			ID                     int
			Result, Error, Message json.RawMessage
		}
		switch err = wsjson.Read(c.ctx, c.socket, &reply); {
		case reply.ID != c.calls: // an event
		case reply.Error != nil:
			return fmt.Errorf("%s: %s %s", method, reply.Error, reply.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(reply.Result, result)
		}
	}
	return err
}

// run is call for a script, whose reply has the same form in both protocols.
func (c *connection) run(method string, params object) (string, error) {
	var reply struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails json.RawMessage
	}
	if err := c.call(method, params, &reply); err != nil || reply.ExceptionDetails != nil {
		return "", fmt.Errorf("%w %s", err, reply.ExceptionDetails)
	}
	var text string
	err := json.Unmarshal(reply.Result.Value, &text)
	return text, err
}

func (c *connection) download(method string, params object) ([]byte, error) {
	var reply struct{ Data []byte }
	err := c.call(method, params, &reply)
	return reply.Data, err
}

// namedKeys gives each key's code in Windows, which Chromium takes, and in WebDriver.
var namedKeys = map[string]struct {
	windows   int
	webDriver string
}{
	"Tab": {9, "\uE004"}, "Enter": {13, "\uE006"}, "Control": {17, "\uE009"}, "Home": {36, "\uE011"},
	"ArrowUp": {38, "\uE013"}, "ArrowRight": {39, "\uE014"}, "ArrowDown": {40, "\uE015"}, "v": {86, "v"},
}

type chromium struct{ *connection }

func startChromium(t *testing.T) browser {
	testenv.SkipUnlessThorough(t)
	testenv.Need(t, "chromium")
	c := start(t, "", func(profile string) []string {
		args := strings.Fields("chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking " +
			"--disable-component-update --disable-sync --disable-extensions --disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess --remote-debugging-port=0")
		if os.Geteuid() == 0 {
			args = append(args, "--no-sandbox")
		}
		return append(args, "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+profile, "--no-startup-window")
	})
	var tab struct{ TargetID, SessionID string }
	must(t, c.call("Target.createTarget", object{"url": "about:blank"}, &tab))
	must(t, c.call("Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab))
	c.session = tab.SessionID
	t.Cleanup(func() { c.close("Browser.close") })
	return chromium{c}
}

// close asks the browser to exit and waits until it hangs up, so that it ends its own helper processes.
func (c *connection) close(method string) {
	c.session = ""
	for err := c.call(method, object{}, nil); err == nil; {
		_, _, err = c.socket.Read(c.ctx)
	}
}

func (c chromium) navigate(url string) error { return c.call("Page.navigate", object{"url": url}, nil) }

func (c chromium) evaluate(expression string) (string, error) {
	return c.run("Runtime.evaluate", object{"expression": expression, "awaitPromise": true})
}

func (c chromium) click(x, y float64) error {
	for _, event := range []string{"mousePressed", "mouseReleased"} {
		if err := c.call("Input.dispatchMouseEvent", object{"type": event, "x": x, "y": y, "button": "left", "clickCount": 1}, nil); err != nil {
			return err
		}
	}
	return nil
}

func (c chromium) press(keys ...string) error {
	key := keys[len(keys)-1]
	event := object{"key": key, "windowsVirtualKeyCode": namedKeys[key].windows}
	switch {
	case keys[0] == "Control":
		event["modifiers"] = 2
	case key == "Enter":
		event["text"] = "\r"
	case len([]rune(key)) == 1:
		event["text"] = key
	}
	for _, event["type"] = range []string{"keyDown", "keyUp"} {
		if err := c.call("Input.dispatchKeyEvent", event, nil); err != nil {
			return err
		}
	}
	return nil
}

func (c chromium) resize(width, height int) error {
	return c.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false}, nil)
}

func (c chromium) pdf() ([]byte, error) { return c.download("Page.printToPDF", object{}) }

type firefox struct {
	*connection
	tab string
}

// firefoxPrefs keep it off the network, and spare it processes and pages that no test needs.
const firefoxPrefs = `
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.newtab.preload", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("ui.prefersReducedMotion", 1);
user_pref("browser.newtabpage.enabled", false);
user_pref("fission.autostart", false);
user_pref("extensions.webextensions.remote", false);
user_pref("network.process.enabled", false);
user_pref("media.rdd-process.enabled", false);
user_pref("layout.frame_rate", 10);
user_pref("toolkit.shutdown.fastShutdownStage", 3);
`

func startFirefox(t *testing.T) browser {
	testenv.SkipUnlessThorough(t)
	program := "firefox-esr"
	if _, err := exec.LookPath(program); err != nil {
		program = "firefox"
	}
	testenv.Need(t, program)
	c := start(t, "/session", func(profile string) []string {
		must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPrefs), 0o666))
		return []string{program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "about:blank"}
	})
	var tab struct{ Context string }
	must(t, c.call("session.new", object{"capabilities": object{}}, nil))
	t.Cleanup(func() { c.close("browser.close") })
	// In the first tab the address bar has the focus, and keys would not reach the page.
	must(t, c.call("browsingContext.create", object{"type": "tab"}, &tab))
	return firefox{c, tab.Context}
}

func (f firefox) navigate(url string) error {
	return f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"}, nil)
}

func (f firefox) evaluate(expression string) (string, error) {
	return f.run("script.evaluate", object{"expression": expression, "target": object{"context": f.tab}, "awaitPromise": true})
}

func (f firefox) perform(device string, actions []object) error {
	return f.call("input.performActions", object{"context": f.tab, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (f firefox) click(x, y float64) error {
	return f.perform("pointer", []object{{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}})
}

func (f firefox) press(keys ...string) error {
	var actions []object
	for _, event := range []string{"keyDown", "keyUp"} {
		for _, key := range keys {
			if named, ok := namedKeys[key]; ok {
				key = named.webDriver
			}
			actions = append(actions, object{"type": event, "value": key})
		}
	}
	return f.perform("key", actions)
}

func (f firefox) resize(width, height int) error {
	return f.call("browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": width, "height": height}}, nil)
}

func (f firefox) pdf() ([]byte, error) {
	return f.download("browsingContext.print", object{"context": f.tab})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
