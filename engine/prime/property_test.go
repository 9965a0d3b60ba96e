package prime_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ctxpan/engine"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
)

// project is a folder that a test owns, with a cache and a home of its own.
type project struct {
	testing.TB
	root string
}

func newProject(t testing.TB) *project {
	home := t.TempDir()
	for name, value := range map[string]string{
		"HOME": home, "XDG_CONFIG_HOME": home, "CTXPAN_CACHE_DIR": filepath.Join(home, "cache"), "GIT_CONFIG_NOSYSTEM": "1",
		"GIT_CEILING_DIRECTORIES": filepath.Dir(home),
	} {
		t.Setenv(name, value)
	}
	return &project{t, t.TempDir()}
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) git(args ...string) {
	out, err := exec.Command("git", append([]string{"-C", p.root, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...).CombinedOutput()
	p.Helper()
	if err != nil {
		p.Fatalf("git %v: %s", args, out)
	}
}

func (p *project) commit(more ...string) {
	p.git("add", "-A")
	p.git(append([]string{"commit", "-qm", "Work", "--allow-empty"}, more...)...)
}

func (p *project) write(name, content string) {
	p.must(os.MkdirAll(filepath.Dir(filepath.Join(p.root, name)), 0o700))
	p.must(os.WriteFile(filepath.Join(p.root, name), []byte(content), 0o600))
}

func (p *project) open() *engine.Engine {
	e, err := engine.Open(p.Context(), p.root)
	p.must(err)
	return e
}

// prime primes as a new process would.
func (p *project) prime(request prime.Request, options pack.Options) *prime.Result {
	e := p.open()
	defer e.Close()
	result, err := e.Prime(p.Context(), request, options)
	p.must(err)
	return result
}

func (p *project) files() map[string]string {
	files := map[string]string{}
	names, err := filepath.Glob(filepath.Join(p.root, "src", "*"))
	p.must(err)
	for _, name := range names {
		data, err := os.ReadFile(name)
		p.must(err)
		files["src/"+filepath.Base(name)] = string(data)
	}
	return files
}

// reader knows a project only from the text of its primes.
type reader map[string]string

var (
	namedChange = regexp.MustCompile(`(?m)^(added|deleted|renamed) (\S+)(?: → (\S+))?(.*)$`)
	fileBlock   = regexp.MustCompile(`(?sm)^<file path="([^"]+)">\n(.*?)^</file>$`)
	hunkHeader  = regexp.MustCompile(`^@@ -(\d+),(\d+) \+\d+,\d+ @@\n`)
)

func (r reader) read(t testing.TB, text string) {
	changes, _, _ := strings.Cut(text, "</changes>")
	for _, m := range namedChange.FindAllStringSubmatch(changes, -1) {
		switch {
		case strings.Contains(m[4], "not shown"):
		case m[1] == "added":
			r[m[2]] = ""
		case m[1] == "renamed":
			r[m[3]] = r[m[2]]
			fallthrough
		default:
			delete(r, m[2])
		}
	}
	for _, m := range fileBlock.FindAllStringSubmatch(text, -1) {
		r[m[1]] = patched(t, r[m[1]], m[2])
	}
}

// patched applies a unified diff, with no tolerance.
func patched(t testing.TB, before, patch string) string {
	old, at := slices.Collect(strings.Lines(before)), 0
	var after strings.Builder
	lines := slices.Collect(strings.Lines(patch))
	for i, line := range lines {
		if i+1 < len(lines) && lines[i+1][0] == '\\' {
			line = strings.TrimSuffix(line, "\n")
		}
		if m := hunkHeader.FindStringSubmatch(line); m != nil {
			start, _ := strconv.Atoi(m[1])
			if m[2] != "0" {
				start--
			}
			after.WriteString(strings.Join(old[at:start], ""))
			at = start
		}
		if line[0] == ' ' || line[0] == '-' {
			at++
			if at > len(old) || old[at-1] != line[1:] {
				t.Fatalf("line %d of\n%s\nis not as in\n%s", at, before, patch)
			}
		}
		if line[0] == ' ' || line[0] == '+' {
			after.WriteString(line[1:])
		}
	}
	return after.String() + strings.Join(old[at:], "")
}

// work does one thing that a developer does.
func (p *project) work(random *rand.Rand, underGit bool) {
	awkward := []string{"\n", "}\n", "-- a\n", "++ b\n", "@@ -1,1 +1,1 @@\n", "\\ No newline at end of file\n", "\tnaïve 変更\n", "/ slash\n", "  \n"}
	files := p.files()
	names := slices.Sorted(maps.Keys(files))
	name, fresh := names[random.IntN(len(names))], fmt.Sprintf("src/f%d.py", random.IntN(16))
	edited := func(content string, edits int) string {
		lines := slices.Collect(strings.Lines(content))
		for range edits {
			at, line := random.IntN(len(lines)+1), fmt.Sprintf("value_%d = %d\n", random.IntN(500), random.IntN(9))
			if random.IntN(4) == 0 {
				line = awkward[random.IntN(len(awkward))]
			}
			lines = slices.Replace(lines, at, min(at+random.IntN(3)/2, len(lines)), line)
		}
		return strings.TrimSuffix(strings.Join(lines, ""), strings.Repeat("\n", random.IntN(5)/4))
	}
	switch step := random.IntN(12); {
	case step < 4:
		p.write(name, edited(files[name], 1+random.IntN(4)))
	case step < 6:
		p.write(fresh, edited("", random.IntN(80)))
	case step == 6 && len(names) > 2:
		p.must(os.Remove(filepath.Join(p.root, name)))
	case step == 7:
		p.must(os.Remove(filepath.Join(p.root, name)))
		p.write(fresh, edited(files[name], random.IntN(2)))
	case step == 8:
		moved := p.TempDir() + "/moved"
		p.must(os.Rename(p.root, moved))
		p.root = moved
	case step == 9 && underGit:
		p.commit()
	case step == 10 && underGit:
		p.commit("--amend")
	case step == 11 && underGit:
		p.commit()
		p.git("checkout", "-q", "--detach", "HEAD~1")
	}
}

// Whatever happens between primes and however short the budget, the old text and the emitted diff give the current text.
func TestReaderOfPrimesKnowsTheProject(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p, random, underGit := newProject(t), rand.New(rand.NewPCG(seed, 5)), seed%3 > 0
			p.write("src/first.py", "first = 1\n")
			for range 8 {
				p.work(random, false)
			}
			if underGit {
				p.git("init", "-q")
				p.commit()
			}
			p.must(p.prime(prime.Request{}, pack.Options{Budget: 500}).Delivered(t.Context()))
			knows := reader(p.files())
			for range 15 {
				for range random.IntN(6) {
					p.work(random, underGit)
				}
				request, options := prime.Request{}, pack.Options{Budget: []int{0, 150, 300, 900}[random.IntN(4)]}
				if random.IntN(3) == 0 {
					request = prime.Request{MaxChars: 500 + random.IntN(1500), LeaveOut: []string{"src/f1.py", "src/f2.py"}}
				}
				result := p.prime(request, options)
				checkLimits(t, result.Pack, options, request.MaxChars)
				if random.IntN(5) == 0 {
					continue // it was only looked at
				}
				p.must(result.Delivered(t.Context()))
				knows.read(t, result.Pack.Text)
				owed := map[string]bool{}
				for _, file := range result.Files {
					if file.Extent == pack.Pending || file.Extent == prime.LeftOut {
						owed[file.Path], owed[file.OldPath] = true, true
					}
				}
				if options.Budget+request.MaxChars == 0 && len(owed) > 0 {
					t.Fatalf("with no limit, %v stay pending", owed)
				}
				actual, believed := p.files(), maps.Clone(knows)
				for name := range owed {
					delete(actual, name)
					delete(believed, name)
				}
				if !maps.Equal(actual, believed) {
					t.Fatalf("after\n%s\nthe reader believes %q\nand the project has %q", result.Pack.Text, believed, actual)
				}
			}
			knows.read(t, p.prime(prime.Request{}, pack.Options{}).Pack.Text)
			if !maps.Equal(p.files(), knows) {
				t.Fatal("a pending change was lost")
			}
		})
	}
}

func checkLimits(t testing.TB, p *pack.Pack, options pack.Options, maxChars int) {
	t.Helper()
	counter, _ := options.Counter()
	if count := counter.Count(p.Text); count != p.Tokens || options.Budget > 0 && count > options.Budget || maxChars > 0 && len(p.Text) > maxChars {
		t.Fatalf("%d tokens, said to be %d, and %d characters, for limits of %d and %d:\n%s", count, p.Tokens, len(p.Text), options.Budget, maxChars, p.Text)
	}
}

func TestOverviewKeepsItsLimits(t *testing.T) {
	p, random := newProject(t), rand.New(rand.NewPCG(7, 7))
	p.must(os.CopyFS(p.root, os.DirFS("../../testdata/shop")))
	for range 60 {
		options := pack.Options{Budget: max(random.IntN(3000)-300, 0), Format: []pack.Format{pack.XML, pack.Markdown}[random.IntN(2)], Bare: random.IntN(3) == 0}
		request := prime.Request{MaxChars: random.IntN(2) * (400 + random.IntN(9000))}
		if options.Budget > 0 {
			options.Budget += 80
		}
		checkLimits(t, p.prime(request, options).Pack, options, request.MaxChars)
	}
}
