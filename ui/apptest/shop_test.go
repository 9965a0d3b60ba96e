package apptest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// patience is how long a test waits for what should happen. It measures nothing.
const patience = time.Minute

// newShop commits a copy of testdata/shop, and keeps the program away from the user's files, desktop and editor.
func newShop(t testing.TB) (root string) {
	t.Helper()
	home, root := t.TempDir(), filepath.Join(t.TempDir(), "shop")
	for name, value := range map[string]string{
		"HOME": home, "XDG_CONFIG_HOME": home + "/.config", "CLAUDE_CONFIG_DIR": home + "/.claude", "CTXPAN_CACHE_DIR": home + "/cache", "CTXPAN_STATE_DIR": home + "/state",
		"GIT_CONFIG_NOSYSTEM": "1", "VISUAL": "", "EDITOR": "true", "NO_COLOR": "", "HF_HOME": home + "/hub", "HF_HUB_CACHE": "", "CTXPAN_MODEL": "", "CI": "", "COLORFGBG": "",
		"DISPLAY": "", "WAYLAND_DISPLAY": "", "TMUX": "", "STY": "", "SSH_TTY": "", "SSH_CONNECTION": "ssh", // over SSH, no desktop's tool is tried
	} {
		t.Setenv(name, value)
	}
	must(t, os.CopyFS(root, os.DirFS("../../testdata/shop")))
	git(t, root, "init", "-qb", "main")
	git(t, root, "add", ".")
	git(t, root, "commit", "-qm", "Open the shop")
	return root
}

func git(t testing.TB, root string, args ...string) {
	t.Helper()
	if out, err := exec.Command("git", append([]string{"-C", root, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v: %s", args, err, out)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func write(t testing.TB, content string, path ...string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(path...)), 0o700))
	must(t, os.WriteFile(filepath.Join(path...), []byte(content), 0o700))
}

// eventually waits until check has no complaint.
func eventually(t testing.TB, check func() (complaint string)) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		if complaint := check(); complaint == "" {
			return
		} else if time.Now().After(deadline) {
			t.Fatal(complaint)
		}
	}
}

// fakeClipboard puts an xclip on the PATH that runs a script, in which $0.txt is the file that it returns.
func fakeClipboard(t testing.TB, script string) string {
	dir := t.TempDir()
	write(t, "#!/bin/sh\n"+script, dir, "xclip")
	write(t, "#!/bin/sh\nexit 1", dir, "xsel")
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("DISPLAY", "forwarded:0")
	return filepath.Join(dir, "xclip.txt")
}
