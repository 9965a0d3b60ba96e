//go:build unix

package apptest

import (
	"bytes"
	"encoding/base64"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const backgroundQuestion = "\x1b]11;?"

func TestPackNeverQuestionsTheTerminal(t *testing.T) {
	s := onPty(t, installed(t), "ctxpan pack ApplyDiscount; echo exit $?").sees("exit 0")
	if strings.Contains(s.text(), backgroundQuestion) || strings.Contains(s.text(), "\x1b[6n") {
		t.Error("pack asked the terminal something, and would wait for a silent one")
	}
}

func TestTheThemeFollowsTheTerminal(t *testing.T) {
	const lightAccent, darkAccent, ownAccent = "38;2;10;95;", "38;2;108;", "38;2;255;0;255"
	root := installed(t)
	write(t, "\uFEFF{\r\n// mine\r\n\"accent\": \"#ff00ff\",\r\n}", os.Getenv("XDG_CONFIG_HOME"), "ctxpan/themes/own.json")
	for _, c := range []struct{ command, answer, want string }{
		{"ctxpan", "\x1b]11;rgb:ffff/fefe/f0f0\x1b\\\x1b[?62;4c", lightAccent},
		{"ctxpan", "\x1b]11;rgb:1010/1010/2020\a\x1b[?62c", darkAccent},
		{"COLORFGBG='0;15' ctxpan", "\x1b[?62c", lightAccent},
		{"ctxpan", "", darkAccent},
		{"ctxpan", "Apply\x1b[?62cDiscount", "cart/"},
		{"ctxpan --theme own", "\x1b[?62c", ownAccent},
		{"ctxpan --theme nosuch", "\x1b[?62c", `no theme "nosuch"`},
	} {
		onPty(t, root, c.command).sees(backgroundQuestion).types(c.answer).sees(c.want).kill()
	}
	s := onPty(t, root, "NO_COLOR=1 ctxpan --no-mouse ApplyDiscount").sees("lines packed")
	if colour := regexp.MustCompile(`\x1b\[([0-9]+;)*([349][0-8]|10[0-7])(;[0-9]+)*m|\x1b\[\?1002h`).FindString(s.text()); colour != "" {
		t.Errorf("with NO_COLOR and no mouse, the terminal got %q", colour)
	}
}

func TestQuittingHandsThePackToARedirectedStdout(t *testing.T) {
	root, out := installed(t), t.TempDir()
	t.Setenv("OUT", out)
	s := onPty(t, root, `echo main.go | ctxpan --theme dark --pin - ApplyDiscount >"$OUT/app"; ctxpan pack --pin main.go ApplyDiscount >"$OUT/pack"; echo exit $?`)
	s.sees("lines packed").sees("38;2;").types("q").sees("exit 0")
	if app := read(t, out, "app"); app != read(t, out, "pack") || !strings.Contains(app, `path="main.go"`) {
		t.Errorf("the app printed another pack than pack did:\n%s", app)
	}
	onPty(t, root, `echo ApplyDiscount | ctxpan --theme dark >"$OUT/app"; echo exit $?`).sees("lines packed").types("\x03").sees("exit 130")
	if app := read(t, out, "app"); app != "" {
		t.Errorf("a cancelled app printed %s", app)
	}
	s = onPty(t, root, `ctxpan --theme dark ApplyDiscount -o "$OUT/app"; echo exit $?`).sees("lines packed").types("q").sees("exists already").types("2").sees("exit 0")
	if complaint := lacking(read(t, out, "app"), "func ApplyDiscount") + lacking(s.text(), "written to"); complaint != "" {
		t.Error(complaint)
	}
}

func TestAKilledAppLosesNothing(t *testing.T) {
	root := installed(t)
	s := onPty(t, root, "exec ctxpan --theme none").sees("paste an issue").types("coupon\r").sees("lines packed").types("f").sees("Find and pin").types("money.ts\r")
	eventually(t, func() string {
		drafts, _ := filepath.Glob(os.Getenv("CTXPAN_STATE_DIR") + "/projects/*/drafts/*.json")
		if len(drafts) != 1 {
			return "there is not one draft"
		}
		return lacking(read(t, drafts[0]), "web/money.ts")
	})
	s.kill()
	onPty(t, root, "ctxpan pack --selection last").sees(`path="web/money.ts"`).sees("<user>\r\ncoupon")
}

func TestOverSSHTheCopyGoesToTheTerminalAndIsNotClaimed(t *testing.T) {
	s := onPty(t, installed(t), "ctxpan pack ApplyDiscount --copy; echo exit $?").sees("sent to the terminal by OSC 52, unconfirmed").sees("exit 0")
	sequence := regexp.MustCompile("\x1b]52;c;([^\a]*)\a").FindStringSubmatch(s.text())
	if sequence == nil {
		t.Fatal("no OSC 52 was sent")
	}
	copied, err := base64.StdEncoding.DecodeString(sequence[1])
	must(t, err)
	if !bytes.HasSuffix(copied, []byte("ApplyDiscount\n</user>\n")) || strings.Contains(s.text(), "copied") {
		t.Errorf("the terminal got %s", copied)
	}
}

func TestInTmux(t *testing.T) {
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("tmux is not installed")
	}
	root, scratch := installed(t), t.TempDir()
	write(t, "#!/bin/sh\nshift\necho \"$1\" >\"$0.line\"\ncase $2 in *.md) echo 'coupon rounding' ;; *) echo '// edited here' ;; esac >>\"$2\"\n", scratch, "my editor")
	t.Setenv("EDITOR", "'"+scratch+"/my editor' --flag")
	tmux := func(args ...string) string {
		t.Helper()
		cmd := exec.Command("tmux", append([]string{"-u", "-S", filepath.Join(scratch, "s"), "-f", os.DevNull}, args...)...)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("tmux %v: %v: %s", args, err, out)
		}
		return string(out)
	}
	sees := func(want string) {
		t.Helper()
		eventually(t, func() string { return lacking(tmux("capture-pane", "-p"), want) })
	}
	tmux("new-session", "-d", "-x", "120", "-y", "40", "-c", root, "ctxpan; echo exit $?; read wait")
	t.Cleanup(func() { tmux("kill-server") })
	sees("Describe the task")
	for _, c := range [][2]string{
		{"Totals\r\nare wrong", "+1 line"}, {"Totals\r\n\r\nare\r\nwrong\r\n", "+3 lines"}, {"ApplyDiscount is wrong\n\nIt gives 901, q x y.", "+2 lines"},
	} {
		tmux("send-keys", "C-u")
		tmux("set-buffer", c[0])
		tmux("paste-buffer", "-p")
		sees(c[1])
	}
	tmux("send-keys", "C-g")
	sees("+3 lines")
	tmux("send-keys", "Enter", "f", "discount.go", "Enter")
	sees("›● 1.00")
	sees("─ cart/discount.go ─")
	tmux("send-keys", "Enter", "g", "j", "j", "e")
	sees("// edited here")
	if line := read(t, scratch, "my editor.line"); line != "+3\n" {
		t.Errorf("the editor was opened at %s", line)
	}
	eventually(t, func() string { return lacking(tmux("display-message", "-p", "mouse #{mouse_any_flag}"), "mouse 1") })
	tmux("send-keys", "y")
	sees("copied to tmux's paste buffer")
	if complaint := lacking(tmux("show-buffer"), "It gives 901, q x y.\ncoupon rounding\n</user>") + lacking(tmux("show-buffer"), "// edited here"); complaint != "" {
		t.Error(complaint)
	}
	tmux("send-keys", "q")
	sees("exit 0")
}

func TestOnlyIndexingTheHomeFolderAsksAndTheAnswerHolds(t *testing.T) {
	installed(t)
	home := os.Getenv("HOME")
	t.Setenv("CTXPAN_CACHE_DIR", t.TempDir())
	onPty(t, home, "ctxpan run -- true && ctxpan setup cursor --user --dry-run; echo exit $?").sees("exit 0")
	onPty(t, home, "ctxpan index; echo exit $?").sees("Index everything in").types("n\r").sees("exit 130")
	onPty(t, home, "ctxpan index && ctxpan index --rebuild; echo exit $?").sees("Index everything in").types("y\r").sees("exit 0")
}

func TestAnUnconfirmedCopyMovesTheBaselineOnlyIfTheUserSaysItArrived(t *testing.T) {
	const unchanged = "othing has changed"
	root := installed(t)
	for _, c := range []struct {
		command, question, answer string
		moves                     bool
	}{
		{"ctxpan prime --copy </dev/null", "has not moved", "", false},
		{"ctxpan prime --copy", "did it arrive?", "\r", false},
		{"ctxpan prime --copy", "did it arrive?", "y\r", true},
	} {
		s := onPty(t, root, c.command+" --baseline chat; echo exit $?").sees(c.question).types(c.answer).sees("exit 0")
		s.kill()
		s = onPty(t, root, "ctxpan prime --review --baseline chat")
		if c.moves {
			s.sees(unchanged).kill()
			continue
		}
		s.sees("Full prime").types("y").sees("Did the copy arrive?").types("\r").sees("has not moved").kill()
	}
}

func TestReviewSendsOnlyWhatWasNotLeftOut(t *testing.T) {
	root := installed(t)
	onPty(t, root, "ctxpan prime >/dev/null; echo exit $?").sees("exit 0")
	write(t, "first\n", root, "first.txt")
	write(t, "second\n", root, "second.txt")
	s := onPty(t, root, "NO_COLOR=1 ctxpan prime --review; ctxpan prime; echo exit $?").sees("goes whole").types("x").sees("is left out")
	s.types("y").sees("Did the copy arrive?").types("2").sees("copied · ").types("q").sees("1 change since").sees("+first\r\n").sees("exit 0")
	copied, err := base64.StdEncoding.DecodeString(regexp.MustCompile("\x1b]52;c;([^\a]*)").FindStringSubmatch(s.text())[1])
	must(t, err)
	if !bytes.Contains(copied, []byte("+second\n")) || bytes.Contains(copied, []byte("first")) {
		t.Errorf("copied %s", copied)
	}
}

// Go initialises the packages that are ready in the order of their paths. Two of ours rely on that to run before the libraries.
func TestInitialisationOrder(t *testing.T) {
	installed(t)
	t.Setenv("GODEBUG", "inittrace=1")
	trace, err := exec.Command("ctxpan", "--version").CombinedOutput()
	must(t, err)
	const firstCollection = 4 << 20
	var order []string
	allocated := map[string]int{} // before each package
	total := 0
	for _, match := range regexp.MustCompile(`init (\S+) @.* (\d+) bytes`).FindAllStringSubmatch(string(trace), -1) {
		size, _ := strconv.Atoi(match[2])
		order, allocated[match[1]] = append(order, match[1]), total
		total += size
	}
	for ours, library := range map[string]string{
		"ctxpan/ui/termprobe": "github.com/charmbracelet/bubbletea",
		"ctxpan/ui/cli/heap":  "github.com/blevesearch/bleve/v2/index/scorch",
	} {
		if at := slices.Index(order, ours); at < 0 || at > slices.Index(order, library) {
			t.Errorf("%s must be initialised before %s", ours, library)
		}
	}
	if before := allocated["ctxpan/ui/cli/heap"]; before >= firstCollection {
		t.Errorf("%d bytes are allocated before package heap can put off the first collection", before)
	}
}

func TestAnUnconfirmedPackStartsAConversationOnlyIfItArrived(t *testing.T) {
	root := installed(t)
	for answer, want := range map[string]string{"1": "func ApplyDiscount", "2": "exit 1"} {
		s := onPty(t, root, "ctxpan --theme none --baseline chat"+answer+" ApplyDiscount; ctxpan pack --baseline chat"+answer+" ApplyDiscount | grep '^func ApplyDiscount'; echo exit $?")
		s.sees("lines packed").types("y").sees("Did the copy arrive?").types(answer + "q").sees("exit ")
		if _, after, _ := strings.Cut(s.text(), "\x1b[?1049l"); !strings.Contains(after, want) {
			t.Errorf("after answer %s: %q", answer, after)
		}
	}
}
