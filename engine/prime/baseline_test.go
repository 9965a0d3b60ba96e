package prime_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ctxpan/cache"
	"ctxpan/engine/prime"
)

func primedProject(t *testing.T) *project {
	p := newProject(t)
	p.write("src/a.py", "a = 1\n")
	p.deliver(prime.Request{}, 0)
	return p
}

// The index lists every file again once a folder has changed.
func TestMovingTheBaselineLeavesTheRootFolderAlone(t *testing.T) {
	p := primedProject(t)
	p.write("src/a.py", "a = 22\n")
	before, err := os.Stat(p.root)
	p.must(err)
	p.deliver(prime.Request{}, 0)
	after, err := os.Stat(p.root)
	p.must(err)
	if !after.ModTime().Equal(before.ModTime()) {
		t.Error("the root folder was modified")
	}
}

func TestEditBetweenPrimeAndDeliveryIsNotLost(t *testing.T) {
	p := primedProject(t)
	p.write("src/a.py", "a = 2\n")
	result := p.prime(prime.Request{}, p.open().PackOptions())
	p.write("src/a.py", "a = 3\n")
	p.must(result.Delivered(t.Context()))
	if text := p.deliver(prime.Request{}, 0).Pack.Text; !strings.Contains(text, "-a = 2\n+a = 3\n") {
		t.Error(text)
	}
}

func TestStoredBaselineAsEditorsSaveIt(t *testing.T) {
	for name, c := range map[string]struct {
		alter   func(string) string
		rebuilt bool
	}{
		"BOM and CRLF":  {func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") }, false},
		"cut short":     {func(s string) string { return s[:len(s)/2] }, true},
		"empty":         {func(string) string { return "" }, true},
		"other JSON":    {func(string) string { return "{}" }, true},
		"other hashes":  {strings.NewReplacer("blake3:", "sha256:").Replace, true},
		"other version": {strings.NewReplacer(`"1.0"`, `"2.0"`).Replace, true},
		"outside path":  {strings.NewReplacer("src/a.py", "../a.py").Replace, true},
	} {
		t.Run(name, func(t *testing.T) {
			p := primedProject(t)
			stored, err := os.ReadFile(filepath.Join(p.root, cache.PrimeFile))
			p.must(err)
			p.write(cache.PrimeFile, c.alter(string(stored)))
			if result := p.deliver(prime.Request{}, 0); result.IsFull != c.rebuilt || strings.Contains(strings.Join(result.Pack.Notes, ""), "Cache rebuilt") != c.rebuilt {
				t.Errorf("%s; notes: %q", result.Summary(), result.Pack.Notes)
			}
			if result := p.deliver(prime.Request{}, 0); result.IsFull || len(result.Files) > 0 {
				t.Errorf("afterwards: %s", result.Summary())
			}
		})
	}
}

func TestNameThatIsNotUTF8SettlesDown(t *testing.T) {
	p := primedProject(t)
	if os.WriteFile(filepath.Join(p.root, "caf\xe9.txt"), []byte("x\n"), 0o600) != nil {
		t.Skip("this file system refuses such names")
	}
	if first, second := p.deliver(prime.Request{}, 0), p.deliver(prime.Request{}, 0); len(first.Files) != 1 || len(second.Files) != 0 {
		t.Errorf("%s, then %s", first.Summary(), second.Summary())
	}
}

func TestForgettingOneBaselineKeepsTheSnapshotsOfAnother(t *testing.T) {
	p := primedProject(t)
	p.deliver(prime.Request{Baseline: "chat"}, 0)
	p.write("src/a.py", "a = 2\n")
	p.must(p.open().ForgetBaseline("chat"))
	if !p.deliver(prime.Request{Baseline: "chat"}, 0).IsFull {
		t.Error("the forgotten reader got a diff")
	}
	if text := p.deliver(prime.Request{}, 0).Pack.Text; !strings.Contains(text, "-a = 1\n+a = 2\n") {
		t.Error(text)
	}
}

func TestRoughSizeOfALargeOverviewIsClose(t *testing.T) {
	p := newProject(t)
	p.writeModules(250, 0)
	for _, budget := range []int{8000, 0} {
		p.deliver(prime.Request{Full: true}, budget)
		p.writeModules(2, 1+budget)
		diff, full := p.deliver(prime.Request{}, budget), p.deliver(prime.Request{Full: true}, budget).Pack.Tokens
		if !diff.FullRough || 100*diff.FullTokens < 97*full || 100*diff.FullTokens > 103*full {
			t.Errorf("budget %d: judged %d, rough: %t; it is %d", budget, diff.FullTokens, diff.FullRough, full)
		}
	}
	if p.deliver(prime.Request{}, 4000).FullRough {
		t.Error("the size under another budget was used")
	}
}
