package prime_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zeebo/blake3"

	"ctxpan/cache"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/engine/retrieve"
	"ctxpan/index/text"
)

var chat = prime.Reader{Baseline: "chat"}

// pack packs as a new process would. The result can be delivered until the test ends.
func (p *project) pack(request retrieve.Request, budget int) *retrieve.Result {
	p.Helper()
	e := p.open()
	result, err := e.Pack(p.Context(), request, pack.Options{Budget: budget})
	p.must(err)
	e.Close()
	p.Cleanup(e.Close)
	return result
}

func (p *project) send(request retrieve.Request) *retrieve.Result {
	p.Helper()
	result := p.pack(request, 16000)
	p.must(result.Delivered(p.Context()))
	return result
}

// notebook is a reader who knows some numbered lines of some files, from the text of packs and primes alone.
type notebook map[string]map[int]string

var (
	listedChange = regexp.MustCompile(`(?m)^(added|modified|deleted|renamed) (src/\S+)(?: → (\S+))?(.*)$`)
	anyHunk      = regexp.MustCompile(`^@@ -(\d+),(\d+) \+(\d+),(\d+) @@$`)
	gapLine      = regexp.MustCompile(`^⋮ (\d+)`)
)

func (n notebook) read(t testing.TB, output string) {
	diffs := map[string]bool{}
	for _, m := range listedChange.FindAllStringSubmatch(output, -1) {
		status, from, to, remark := m[1], m[2], m[2], m[4]
		if status == "renamed" {
			to = m[3]
		}
		isPending := strings.Contains(remark, "not shown")
		diffs[to] = !isPending && strings.Contains(remark, "(+")
		if lines := n[from]; !isPending {
			delete(n, from)
			if status != "deleted" && status != "added" && !strings.Contains(remark, "forget") {
				n[to] = lines
			}
		}
	}
	for _, m := range fileBlock.FindAllStringSubmatch(output, -1) {
		path, lines := m[1], strings.Split(strings.TrimSuffix(m[2], "\n"), "\n")
		if diffs[path] {
			n[path], diffs[path] = applied(t, n[path], lines), false
			continue
		}
		if n[path] == nil {
			n[path] = map[int]string{}
		}
		number := 1
		for _, line := range lines {
			if m := gapLine.FindStringSubmatch(line); m != nil {
				number, _ = strconv.Atoi(m[1])
			} else if line != pack.GapMark {
				n[path][number] = line
				number++
			}
		}
	}
}

// applied renumbers the known lines as a diff says, and adds those that it shows.
func applied(t testing.TB, known map[int]string, patch []string) map[int]string {
	after := map[int]string{}
	old, current := 1, 1
	copyUntil := func(end int) {
		for ; old < end; old, current = old+1, current+1 {
			if line, has := known[old]; has {
				after[current] = line
			}
		}
	}
	for _, line := range patch {
		if m := anyHunk.FindStringSubmatch(line); m != nil {
			start, _ := strconv.Atoi(m[1])
			if m[2] == "0" {
				start++
			}
			copyUntil(start)
			continue
		}
		if line == "" {
			t.Fatalf("not a diff: %q", patch)
		}
		if line[0] == ' ' || line[0] == '+' {
			after[current] = line[1:]
			current++
		}
		if line[0] == ' ' || line[0] == '-' {
			old++
		}
	}
	copyUntil(1000)
	return after
}

func (n notebook) check(t testing.TB, path, content string, lines []text.Range, output string) {
	t.Helper()
	actual := text.NewLines(content)
	for _, r := range lines {
		for number := r.Start; number <= r.End; number++ {
			if line, has := n[path][number]; !has || number > actual.Count() || line != actual.Line(number) {
				t.Fatalf("the reader is said to have %s:%d, but has %q (%t) for\n%s\nafter\n%s", path, number, line, has, content, output)
			}
		}
	}
}

// storedVersion is what a baseline's file says of one path.
type storedVersion struct{ Hash, Lines string }

func (v storedVersion) ranges() (ranges []text.Range) {
	for span := range strings.FieldsFuncSeq(v.Lines, func(r rune) bool { return r == ',' }) {
		var r text.Range
		_, _ = fmt.Sscanf(span, "%d-%d", &r.Start, &r.End)
		ranges = append(ranges, text.Range{Start: r.Start, End: max(r.Start, r.End)})
	}
	return ranges
}

func (p *project) stored(name string) map[string]storedVersion {
	root, err := filepath.EvalSymlinks(p.root)
	p.must(err)
	store, err := cache.OpenBaselines(root)
	p.must(err)
	var record struct{ Files map[string]storedVersion }
	if data, err := store.Read(name); err == nil {
		p.must(json.Unmarshal(data, &record))
	}
	return record.Files
}

func TestReaderOfPacksHasTheLinesThatItIsSaidToHave(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p, random, underGit := newProject(t), rand.New(rand.NewPCG(seed, 17)), seed%3 > 0
			p.writeValues(random)
			if underGit {
				p.git("init", "-q")
				p.commit()
			}
			knows, texts, spared := notebook{}, map[string]string{}, 0
			for range 25 {
				root := p.root
				for range random.IntN(3) {
					p.work(random, underGit)
				}
				p.must(os.Rename(p.root, root+"x")) // a named baseline stays with its folder
				p.must(os.Rename(root+"x", root))
				p.root = root
				files := p.files()
				for _, content := range files {
					texts[fmt.Sprintf("blake3:%x", blake3.Sum256([]byte(content)))] = content
				}
				output, leftOut := p.takeTurn(random, knows)
				for path, lines := range leftOut {
					knows.check(t, path, files[path], lines, output)
					spared += text.CountLines(lines)
				}
				for path, known := range p.stored(chat.Baseline) {
					knows.check(t, path, texts[known.Hash], known.ranges(), output)
				}
			}
			if spared < 100 {
				t.Errorf("only %d lines were ever left out", spared)
			}
		})
	}
}

func (p *project) writeValues(random *rand.Rand) {
	for file := range 6 {
		var content strings.Builder
		for line := range 20 + random.IntN(200) {
			if line%12 == 0 {
				_, _ = fmt.Fprintf(&content, "def step_%d_%d():\n", file, line)
			}
			_, _ = fmt.Fprintf(&content, "    value_%d = %d\n", random.IntN(500), random.IntN(9))
		}
		p.write(fmt.Sprintf("src/f%d.py", file), content.String())
	}
}

// takeTurn sends the reader a pack or a prime, or only looks at one. It returns the text, and the lines that it left out as known.
func (p *project) takeTurn(random *rand.Rand, knows notebook) (output string, leftOut map[string][]text.Range) {
	budget, step := []int{500, 1200, 4000}[random.IntN(3)], random.IntN(12)
	if step < 2 {
		result := p.deliver(prime.Request{Baseline: chat.Baseline}, budget)
		knows.read(p, result.Pack.Text)
		return result.Pack.Text, nil
	}
	request := retrieve.Request{Task: fmt.Sprintf("fix step_%d_0 and value_%d", random.IntN(3), random.IntN(500)), Reader: chat}
	request.Reader.Fresh = step == 2
	if names, _ := filepath.Glob(filepath.Join(p.root, "src", "*")); step < 8 {
		request.Pins = []retrieve.Pin{{Path: "src/" + filepath.Base(names[random.IntN(min(len(names), 3))])}}
	}
	result := p.pack(request, budget)
	checkLimits(p, result.Pack, pack.Options{Budget: budget}, 0)
	if step == 3 {
		return "", nil
	}
	if step == 4 {
		p.write("src/f0.py", "edited = 'before the delivery'\n"+p.files()["src/f0.py"])
	}
	p.must(result.Delivered(p.Context()))
	if request.Reader.Fresh {
		clear(knows)
	}
	knows.read(p, result.Pack.Text)
	if result.Pack.FollowUp != nil {
		leftOut = result.Pack.FollowUp.LeftOut
	}
	return result.Pack.Text, leftOut
}

func shopWithReader(t *testing.T) (*project, retrieve.Request, *retrieve.Result) {
	p := newProject(t)
	p.must(os.CopyFS(p.root, os.DirFS("../../testdata/shop")))
	request := retrieve.Request{Task: "password reset emails never arrive", Reader: chat}
	return p, request, p.send(request)
}

func (p *project) replace(name, old, replacement string) {
	data, err := os.ReadFile(filepath.Join(p.root, name))
	p.must(err)
	if !strings.Contains(string(data), old) {
		p.Fatalf("%s lacks %q", name, old)
	}
	p.write(name, strings.Replace(string(data), old, replacement, 1))
}

func TestFollowUpAfterASmallEditIsUnderAQuarter(t *testing.T) {
	p, request, first := shopWithReader(t)
	edited := first.Pack.Files[0].Path
	p.replace(edited, "\nfunc ", "\n// Edited.\nfunc ")
	second := p.send(request)
	if 4*second.Pack.Tokens >= first.Pack.Tokens || !strings.Contains(second.Pack.Text, "\n+// Edited.\n") {
		t.Errorf("%d tokens after %d:\n%s", second.Pack.Tokens, first.Pack.Tokens, second.Pack.Text)
	}
	if !slices.Equal(second.Needs, first.Needs) || second.Grade != first.Grade || second.Holding.Tokens != first.Pack.Tokens {
		t.Errorf("%v, %s and %+v after %v and %s", second.Needs, second.Grade, second.Holding, first.Needs, first.Grade)
	}
	if third := p.send(request); len(third.Pack.Files) > 0 {
		t.Errorf("with no edit:\n%s", third.Pack.Text)
	}
	request.Reader.Fresh = true
	if fresh := p.send(request); fresh.Pack.FollowUp != nil || fresh.Pack.Tokens < first.Pack.Tokens*9/10 {
		t.Errorf("a fresh pack:\n%s", fresh.Pack.Text)
	}
}

func TestPrimeAfterAPackGivesItsChangesFirst(t *testing.T) {
	p, _, first := shopWithReader(t)
	edited := first.Pack.Files[0].Path
	p.replace(edited, "\nfunc ", "\n// Edited.\nfunc ")
	p.write("aaa.txt", "new\n")
	result := p.deliver(prime.Request{Baseline: chat.Baseline}, 16000)
	if result.IsFull || result.Since != "the last pack" || len(result.Files) != 2 || result.Files[0].Path != edited {
		t.Errorf("%s\n%s", result.Summary(), result.Pack.Text)
	}
}

func TestReaderOfPackedFilesAloneStillGetsAnOverview(t *testing.T) {
	p, request, _ := shopWithReader(t)
	request.Reader = prime.Reader{Baseline: "agent", PackedOnly: true}
	if first := p.send(request); len(p.stored("agent")) != len(first.Pack.Files) {
		t.Errorf("it tracks %v", p.stored("agent"))
	}
	if !p.deliver(prime.Request{Baseline: "agent"}, 16000).IsFull {
		t.Error("it got a diff")
	}
}

func TestFollowUpsGoOnWithWhatDidNotFit(t *testing.T) {
	p := newProject(t)
	p.write("tally.py", "def count_walrus(herd):\n    return len(herd)\n")
	for file := range 40 {
		p.write(fmt.Sprintf("src/f%d.py", file), fmt.Sprintf("from tally import count_walrus\n\n\ndef step_%d(herd):\n    return count_walrus(herd)\n", file))
	}
	pins := []retrieve.Pin{{Path: "src"}}
	for name, request := range map[string]retrieve.Request{"uses": {Task: "rename count_walrus to size"}, "pins": {Pins: pins}} {
		request.Reader = prime.Reader{Baseline: name}
		sent := ""
		for turn := range 6 {
			result := p.pack(request, 900)
			checkLimits(p, result.Pack, pack.Options{Budget: 900}, 0)
			p.must(result.Delivered(p.Context()))
			sent += result.Pack.Text
			if turn == 0 && strings.Count(sent, "return count_walrus") == 40 {
				t.Fatalf("%s: the first pack has it all", name)
			}
		}
		if got := strings.Count(sent, "return count_walrus"); got != 40 {
			t.Errorf("%s: %d calls were sent, and there are 40", name, got)
		}
	}
}

func TestFollowUpWithRoomDropsNothingForLackOfIt(t *testing.T) {
	p, request, _ := shopWithReader(t)
	request.Reader.Baseline = "small"
	first := p.pack(request, 900)
	p.must(first.Delivered(p.Context()))
	if second := p.pack(request, 900); len(first.Pack.Dropped) == 0 || len(second.Pack.Dropped) > 0 {
		t.Errorf("dropped %v, and then %v from %d tokens", first.Pack.Dropped, second.Pack.Dropped, second.Pack.Tokens)
	}
}

func TestFollowUpSendsNoLoneImportsUnlessTheyArePinned(t *testing.T) {
	p := newProject(t)
	p.write("herd.py", "import os\nimport sys\n\n\ndef count_walrus(herd):\n    size = len(herd)\n    print(size)\n    return size\n")
	request := retrieve.Request{Reader: chat, Pins: []retrieve.Pin{{Path: "herd.py", Lines: text.Range{Start: 5, End: 8}}}}
	if first := p.send(request); strings.Contains(first.Pack.Text, "import os") {
		t.Fatalf("the first pack has the imports:\n%s", first.Pack.Text)
	}
	request.Task, request.Pins = "count_walrus gives the wrong size", nil
	if second := p.send(request); len(second.Pack.Files) > 0 {
		t.Errorf("the follow-up is\n%s", second.Pack.Text)
	}
	request.Pins = []retrieve.Pin{{Path: "herd.py"}}
	if third := p.send(request); !strings.Contains(third.Pack.Text, "import os") {
		t.Errorf("with the file pinned, it is\n%s", third.Pack.Text)
	}
}

func TestPrimeAfterAPackRepeatsNoFileThatTheReaderHas(t *testing.T) {
	p, request, _ := shopWithReader(t)
	request.Pins = []retrieve.Pin{{Path: "auth/reset.go"}}
	p.send(request)
	p.replace("auth/reset.go", "\nfunc ", "\n// Edited.\nfunc ")
	p.replace("reports/revenue.py", "def ", "def  ")
	result := p.deliver(prime.Request{Baseline: chat.Baseline}, 16000)
	if len(result.Files) != 2 || result.Files[0].Extent != pack.HunksOnly || result.Files[1].Extent != pack.InFull {
		t.Errorf("%s\n%s", result.Summary(), result.Pack.Text)
	}
}
