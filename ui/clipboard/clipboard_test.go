package clipboard

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

const sample = "価格 → ✓\n\tsecond line\n"

// session clears what tells of the real desktop, then sets some variables.
func session(t *testing.T, settings ...string) {
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere a local session would use the real clipboard")
	}
	for _, name := range []string{"DISPLAY", "WAYLAND_DISPLAY", "TMUX", "SSH_CONNECTION", "SSH_TTY", "WSL_DISTRO_NAME", "WSL_INTEROP"} {
		t.Setenv(name, "")
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
}

func TestTheRouteSuitsTheSession(t *testing.T) {
	for _, c := range []struct{ settings, broken, want string }{
		{"WAYLAND_DISPLAY=w DISPLAY=:9 TMUX=t", "", "wl-copy --type text/plain"},
		{"WAYLAND_DISPLAY=w DISPLAY=:9", "wl-copy", "xclip -selection clipboard"},
		{"DISPLAY=:9", "xclip", "xsel --clipboard --input"},
		{"WSL_DISTRO_NAME=Debian", "", "powershell.exe -NoProfile"},
		{"TMUX=t", "", "tmux load-buffer -w -"},
		{"SSH_TTY=p WAYLAND_DISPLAY=w DISPLAY=:0 TMUX=t", "", "tmux load-buffer"},
		{"SSH_TTY=p DISPLAY=localhost:10.0", "", "xclip"},
	} {
		t.Run(c.settings, func(t *testing.T) {
			bin := t.TempDir()
			session(t, append(strings.Fields(c.settings), "PATH="+bin+":"+os.Getenv("PATH"), "GOT="+filepath.Join(bin, "got"))...)
			for _, name := range []string{"wl-copy", "xclip", "xsel", "powershell.exe", "tmux"} {
				script := `{ echo "${0##*/} $*"; cat; } >"$GOT"`
				if name == c.broken {
					script = "exit 1"
				}
				if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
					t.Fatal(err)
				}
			}
			receipt, err := Copy(t.Context(), sample)
			got, _ := os.ReadFile(os.Getenv("GOT"))
			if err != nil || !receipt.Confirmed || !strings.HasPrefix(string(got), c.want) || !strings.HasSuffix(string(got), "\n"+sample) {
				t.Errorf("%v, %v after running %q, want %s", receipt, err, got, c.want)
			}
		})
	}
}

func TestTooMuchForTheTerminalIsAFailure(t *testing.T) {
	session(t)
	if receipt, err := Copy(t.Context(), strings.Repeat("x", maxTerminalBytes+1)); err == nil || !strings.Contains(err.Error(), "no clipboard tool") {
		t.Errorf("got %v, %v", receipt, err)
	}
}

func TestRealXclip(t *testing.T) {
	session(t)
	for _, program := range []string{"Xvfb", "xclip"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program + " is not installed")
		}
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = server.Process.Signal(os.Interrupt), server.Wait() })
	display, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(display))
	content := strings.Repeat(sample, 20_000)
	if receipt, err := Copy(t.Context(), content); err != nil || receipt.String() != "copied with xclip" {
		t.Fatalf("got %v, %v", receipt, err)
	}
	pasted, err := exec.Command("xclip", "-selection", "clipboard", "-o").Output()
	for tries := 0; err != nil && tries < 50; tries++ { // xclip ends before its child has claimed the clipboard
		time.Sleep(100 * time.Millisecond)
		pasted, err = exec.Command("xclip", "-selection", "clipboard", "-o").Output()
	}
	if err != nil || string(pasted) != content {
		t.Errorf("pasted %d of %d bytes: %v", len(pasted), len(content), err)
	}
}
