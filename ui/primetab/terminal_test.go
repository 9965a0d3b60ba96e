//go:build unix

package primetab_test

import (
	"context"
	"encoding/base64"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"ctxpan/ui/cli"
)

const asProgram = "CTXPAN_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Run(os.Args[1:]))
	}
	os.Exit(m.Run())
}

func TestReviewInATerminal(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // ends a hang
	defer cancel()
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	home, root := t.TempDir(), t.TempDir()
	program := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(ctx, os.Args[0], append([]string{"-C", root}, args...)...)
		cmd.Env = []string{asProgram + "=1", "PATH=" + os.Getenv("PATH"), "HOME=" + home, "TERM=xterm", "NO_COLOR=1", "SSH_TTY=remote"}
		return cmd
	}
	write := func(content string) {
		for _, name := range []string{"first", "second"} {
			must(os.WriteFile(filepath.Join(root, name+".txt"), []byte(name+" "+content+"\n"), 0o600))
		}
	}
	write("before")
	must(program("prime").Run())
	write("after")

	app := program("prime", "--review")
	terminal, err := pty.StartWithSize(app, &pty.Winsize{Rows: 24, Cols: 120})
	must(err)
	defer terminal.Close()
	var shown strings.Builder
	pressAfter := func(awaited, keys string) {
		for buffer := make([]byte, 4096); !strings.Contains(shown.String(), awaited); {
			count, err := terminal.Read(buffer)
			if shown.Write(buffer[:count]); err != nil {
				t.Fatalf("no %q in %q", awaited, shown.String())
			}
		}
		_, err := terminal.WriteString(keys)
		must(err)
	}
	pressAfter("goes whole", "x")
	pressAfter("is left out", "y")
	pressAfter("Did the copy arrive?", "2")
	pressAfter("copied · ", "q")
	must(app.Wait())

	copied, err := base64.StdEncoding.DecodeString(regexp.MustCompile("\x1b]52;c;([^\a]*)").FindStringSubmatch(shown.String())[1])
	if must(err); !strings.Contains(string(copied), "-second before\n+second after\n") || strings.Contains(string(copied), "first") {
		t.Errorf("copied %s", copied)
	}
	next, err := program("prime").Output()
	if must(err); !strings.Contains(string(next), "1 change since") || !strings.Contains(string(next), "-first before\n+first after\n") {
		t.Errorf("the next prime is %s", next)
	}
}
