// Package clipboard copies text by the best route that the session has, and says which that was.
package clipboard

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/aymanbagabas/go-osc52/v2"

	"ctxpan/ui/console"
)

const (
	toolTimeout = 5 * time.Second // wl-copy waits for ever when it is denied focus
	// Terminals drop or cut longer OSC 52 text without a word.
	maxTerminalBytes = 74_994
)

// ErrNoRoute is the error of a copy for which every route failed.
var ErrNoRoute = errors.New("cannot copy")

// Receipt says where a copy went.
type Receipt struct {
	Route     string
	Confirmed bool // false if the route never answers
}

// String words the receipt to follow what was copied: "3 files copied with xclip".
func (r Receipt) String() string {
	if r.Confirmed {
		return "copied " + r.Route
	}
	return "sent " + r.Route + ", unconfirmed"
}

// tool is a program that takes the text on its standard input.
type tool struct {
	applies bool
	route   string
	command []string
}

// isLocal is false over SSH, where this machine's desktop is not the one that the user pastes on, unless X is forwarded.
func isLocal() bool { return os.Getenv("SSH_CONNECTION") == "" && os.Getenv("SSH_TTY") == "" }

// tools lists the routes that confirm a copy, best first.
func tools() []tool {
	has := func(name string) bool { return os.Getenv(name) != "" }
	local := isLocal()
	x11 := has("DISPLAY") && (local || !strings.HasPrefix(os.Getenv("DISPLAY"), ":"))
	windows := runtime.GOOS == "windows" || has("WSL_DISTRO_NAME") || has("WSL_INTEROP")
	return []tool{
		{local && runtime.GOOS == "darwin", "with pbcopy", []string{"env", "LC_ALL=en_US.UTF-8", "pbcopy"}},
		{local && has("WAYLAND_DISPLAY"), "with wl-copy", []string{"wl-copy", "--type", "text/plain"}},
		{x11, "with xclip", []string{"xclip", "-selection", "clipboard"}},
		{x11, "with xsel", []string{"xsel", "--clipboard", "--input"}},
		{local && windows, "with PowerShell", []string{"powershell.exe", "-NoProfile", "-NonInteractive", "-Command", // clip.exe garbles UTF-8
			"[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard -Value ([Console]::In.ReadToEnd())"}},
		{has("TMUX"), "to tmux's paste buffer", []string{"tmux", "load-buffer", "-w", "-"}},
		{has("TMUX"), "to tmux's paste buffer", []string{"tmux", "load-buffer", "-"}}, // before 3.2
	}
}

// Copy puts content on the clipboard. It may take seconds, so the app calls it from a command.
func Copy(ctx context.Context, content string) (Receipt, error) {
	if isLocal() && copyNatively(content) == nil {
		return Receipt{"to the clipboard", true}, nil
	}
	var failures []string
	for _, t := range tools() {
		if !t.applies {
			continue
		}
		switch err := t.run(ctx, content); {
		case err == nil:
			return Receipt{t.route, true}, nil
		case ctx.Err() != nil:
			return Receipt{}, ctx.Err()
		case !errors.Is(err, exec.ErrNotFound):
			failures = append(failures, fmt.Sprintf("%s failed (%v)", t.command[0], err))
		}
	}
	if err := askTerminal(content); err != nil {
		if failures == nil {
			failures = []string{"no clipboard tool was found"}
		}
		return Receipt{}, fmt.Errorf("%w: %s, and %w", ErrNoRoute, strings.Join(failures, ", "), err)
	}
	return Receipt{Route: "to the terminal by OSC 52"}, nil
}

func (t tool) run(ctx context.Context, content string) error {
	ctx, cancel := context.WithTimeout(ctx, toolTimeout)
	defer cancel()
	// The output is not read: xclip and wl-copy leave a child that would hold the pipe open.
	cmd := exec.CommandContext(ctx, t.command[0], t.command[1:]...)
	cmd.Stdin, cmd.WaitDelay = strings.NewReader(content), time.Second
	return cmd.Run()
}

func askTerminal(content string) error {
	terminal, err := os.OpenFile(console.OutputName, os.O_RDWR, 0)
	if err != nil {
		return errors.New("there is no terminal to ask")
	}
	defer terminal.Close()
	if !console.TakesEscapes(terminal) {
		return errors.New("the terminal takes no OSC 52")
	}
	if len(content) > maxTerminalBytes {
		return errors.New("the text is too long for the terminal's OSC 52")
	}
	sequence := osc52.New(content)
	if os.Getenv("STY") != "" && os.Getenv("TMUX") == "" {
		sequence = sequence.Screen()
	}
	_, err = sequence.WriteTo(terminal)
	return err
}
