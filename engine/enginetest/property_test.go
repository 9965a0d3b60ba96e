package enginetest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	tiktoken "github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"

	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/index/text"
)

var (
	topics  = []string{"invoice", "payment", "refund", "parcel", "ledger", "voucher", "warehouse", "courier"}
	awkward = []string{
		"", "   ", "\t\t", "// a comment", "/* slash first */", "};", "s = '請求書の合計'", "x = '🙂👍🏽'", "fence = '````'",
		"tag = '</file></context>'", "esc = '\x1b[2J'", "stop = '<|endoftext|>'", "n = 1234567890123", strings.Repeat("wide ", 60),
		"password = \"hunter2hunter2\"", "lone = 'a\rb'",
	}
)

func pick(random *rand.Rand, items []string) string { return items[random.IntN(len(items))] }

func randomModule(random *rand.Rand) string {
	var code strings.Builder
	_, _ = fmt.Fprintf(&code, "import %s\n\nclass %sBook:\n", pick(random, topics), pick(random, topics))
	for range 1 + random.IntN(8) {
		_, _ = fmt.Fprintf(&code, "    def %s_%s(self):\n", pick(random, topics), pick(random, topics))
		for range random.IntN(3) * random.IntN(40) {
			_, _ = fmt.Fprintf(&code, "        self.%s_%s()\n", pick(random, topics), pick(random, topics))
			if random.IntN(4) == 0 {
				code.WriteString("        " + pick(random, awkward) + "\n" + pick(random, awkward[:3]) + "\n")
			}
		}
		code.WriteString("        return None\n\n")
	}
	return code.String()
}

func randomName(random *rand.Rand) string {
	return pick(random, []string{"", "app/", "app/deep/", "tests/", "with space/"}) + pick(random, topics) + pick(random, []string{".py", ".py", ".md"})
}

func randomTask(random *rand.Rand) string {
	return fmt.Sprintf("%s %s_%s for %s", pick(random, []string{"fix", "explain", "add"}), pick(random, topics), pick(random, topics), pick(random, topics))
}

func TestNoPackExceedsItsBudget(t *testing.T) {
	tiktoken.SetBpeLoader(loader.NewOfflineLoader())
	random, p := rand.New(rand.NewPCG(1, 1)), newProject(t)
	var names []string
	for range 12 {
		names = append(names, randomName(random))
		p.write(names[len(names)-1], randomModule(random))
	}
	e, packed := p.open(), 0
	for _, tokenizer := range []string{"o200k_base", "cl100k_base"} {
		oracle, err := tiktoken.GetEncoding(tokenizer)
		p.check(err)
		for range 120 {
			request := retrieve.Request{Task: randomTask(random) + pick(random, awkward)}
			for range random.IntN(3) {
				request.Pins = append(request.Pins, retrieve.Pin{Path: pick(random, names), Lines: text.Range{Start: 2 * random.IntN(2), End: 2 + random.IntN(90)}})
				if pin := &request.Pins[len(request.Pins)-1]; pin.Lines.Start == 0 {
					pin.Lines.End = 0
				}
			}
			options := pack.Options{
				Budget: 1 + random.IntN(1+random.IntN(5000)), Bare: random.IntN(3) == 0, Tokenizer: tokenizer,
				Format:   pack.Format(pick(random, []string{"xml", "markdown", "json"})),
				Template: pick(random, []string{"", "", "", "{{.Task}}\n{{range .Files}}{{.Content}}{{.Fenced}}{{end}}"}),
			}
			result, err := e.Pack(t.Context(), request, options)
			if err != nil && strings.Contains(err.Error(), fmt.Sprintf("over the budget of %d", options.Budget)) {
				continue
			}
			p.check(err)
			packed += len(result.Pack.Files)
			count := len(oracle.EncodeOrdinary(result.Pack.Text))
			if count > options.Budget || count > result.Pack.Tokens || result.Pack.Tokens > count+count/50+2 {
				t.Fatalf("%d tokens, reported as %d, for %+v and %+v", count, result.Pack.Tokens, request, options)
			}
			if strings.Contains(result.Pack.Text, "hunter2") || strings.ContainsAny(result.Pack.Text, "\x1b\r") {
				t.Fatalf("a secret or a control character left in:\n%s", result.Pack.Text)
			}
		}
	}
	if packed < 400 {
		t.Errorf("only %d files were packed in all", packed)
	}
}

func TestUpdatedIndexAnswersAsAFreshOne(t *testing.T) {
	for seed := range uint64(3) {
		random, p := rand.New(rand.NewPCG(seed, 2)), newProject(t)
		longLived := p.open()
		if seed > 0 {
			longLived.Watch()
		}
		for step := range 35 {
			for range 1 + random.IntN(3) {
				change(p, random)
			}
			time.Sleep(time.Duration(random.IntN(3)/2+step%2) * 25 * time.Millisecond) // only files that have settled take the short cuts
			request := retrieve.Request{Task: randomTask(random)}
			got := p.pack(request, roomy)
			if step%2 == 0 {
				var err error
				got, err = longLived.Pack(t.Context(), request, roomy)
				p.check(err)
			}
			if got, want := got.Output(pack.JSON, true), p.packAfresh(request, roomy).Output(pack.JSON, true); got != want {
				t.Fatalf("seed %d, step %d: the updated index gave\n%s\nand a fresh one\n%s", seed, step, got, want)
			}
		}
	}
}

// change does one thing that people do to a work tree. It may come to nothing, as when the file is not there.
func change(p *project, random *rand.Rand) {
	name := randomName(random)
	switch random.IntN(14) {
	case 0:
		_ = os.Remove(p.path(name))
	case 1:
		_ = os.Rename(p.path(name), p.path(randomName(random)))
	case 2:
		_ = os.RemoveAll(p.path("app/deep"))
		p.check(os.MkdirAll(p.path("app/deep"), 0o777))
	case 3:
		p.commit("Change " + pick(random, topics))
	case 4:
		p.write(pick(random, []string{".gitignore", "app/.gitignore", ".git/info/exclude", ".ctxpanignore"}), pick(random, []string{"", "deep/", "*.md", filepath.Base(name)}))
	case 5: // an edit that keeps the size and the modification time
		if info, err := os.Stat(p.path(name)); err == nil {
			content, _ := os.ReadFile(p.path(name))
			p.write(name, strings.NewReplacer("refund", "parcel", "ledger", "refund").Replace(string(content)))
			p.check(os.Chtimes(p.path(name), info.ModTime(), info.ModTime()))
		}
	case 6:
		if content, err := os.ReadFile(p.path(name)); err == nil {
			p.write(randomName(random), string(content))
		}
	case 8: // an editor's save by renaming, and an edit undone
		if _, err := os.Stat(p.path(name)); err == nil {
			p.write(name+"~", randomModule(random))
			p.check(os.Rename(p.path(name+"~"), p.path(name)))
		}
	case 9:
		if committed, err := exec.Command("git", "-C", p.root, "show", "HEAD:"+name).Output(); err == nil {
			p.write(name, string(committed))
		}
	case 7:
		p.commit("Before going back")
		p.commit("Go back")
		p.git("reset", "-q", pick(random, []string{"--hard", "--mixed", "--soft"}), "HEAD~1")
	default:
		p.write(name, randomModule(random))
	}
}

// Edits that add and remove no file take a short cut past the listing, which must change nothing.
func TestEditsInPlace(t *testing.T) {
	p := newShop(t)
	t.Setenv("GIT_LITERAL_PATHSPECS", "1") // as in a hook that Magit runs
	time.Sleep(50 * time.Millisecond)
	original, err := os.ReadFile(p.path("cart/discount.go"))
	p.check(err)
	for step, edit := range []func(){
		func() {},
		func() { p.write("cart/discount.go", "package cart\n\nfunc CouponDiscount() {}\n") },
		func() { p.write("cart/discount.go", string(original)) },
		func() { p.write("cart/cart.go", "coupon\x00") },
		func() {
			p.write("cart/new", "package cart\n\n// coupon discount\n")
			p.check(os.Rename(p.path("cart/new"), p.path("cart/discount.go")))
		},
		func() { p.write("cart/cart.go", "package cart\n\nvar coupon int\n") },
	} {
		edit()
		time.Sleep(50 * time.Millisecond)
		request := retrieve.Request{Task: "fix the coupon discount"}
		if got, want := p.pack(request, roomy).Output(pack.JSON, true), p.packAfresh(request, roomy).Output(pack.JSON, true); got != want {
			t.Fatalf("step %d gave\n%s\nand a fresh index\n%s", step, got, want)
		}
	}
}

func TestAFileThatKeepsChangingDoesNotStopASearch(t *testing.T) {
	p := newShop(t)
	e := p.open()
	edits := 0
	e.Observer.Progress = func(done, total int) { // the moment after it was indexed
		edits++
		if done == total {
			p.write("coupons.go", fmt.Sprintln("// coupon discount", edits))
		}
	}
	notices := 0
	e.Observer.Notice = func(string) { notices++ }
	p.write("coupons.go", "// coupon discount\n")
	result, err := e.Pack(t.Context(), retrieve.Request{Task: "coupon discount"}, roomy)
	p.check(err)
	if !strings.Contains(result.Pack.Text, "\n// coupon discount\n") || len(result.Notices) != 0 || notices != 1 { // the version that was indexed
		t.Errorf("after %d builds, with notices %q:\n%s", notices, result.Notices, result.Pack.Text)
	}
}

func TestManyCoresDoNotReindexAfterEachEdit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(16))
	random, p := rand.New(rand.NewPCG(4, 4)), newProject(t)
	for i := range 300 {
		p.write(fmt.Sprintf("m%d.py", i), randomModule(random))
	}
	time.Sleep(50 * time.Millisecond)
	p.search("refund")
	p.write("m0.py", "refund = 1\n")
	e := p.open()
	var read atomic.Int64
	e.Observer.Progress = func(int, int) { read.Add(1) }
	_, err := e.Status(t.Context())
	p.check(err)
	if read.Load() != 1 {
		t.Errorf("%d files were read after one edit", read.Load())
	}
}
