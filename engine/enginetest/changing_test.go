package enginetest

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"ctxpan/engine/agent"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/engine/retrieve"
	"ctxpan/index"
)

// keepWriting appends to a file until the test ends.
func keepWriting(t *testing.T, name string) {
	file, err := os.Create(name)
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan error)
	go func() {
		for line := 0; t.Context().Err() == nil; line++ {
			_, _ = fmt.Fprintln(file, "coupon discount served", line)
			time.Sleep(200 * time.Microsecond)
		}
		done <- file.Close()
	}()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
}

func TestAFileThatIsBeingWrittenFailsNothing(t *testing.T) {
	p := newShop(t)
	keepWriting(t, p.path("server.txt"))
	request := retrieve.Request{Task: "coupon discount served"}
	for round := range 4 {
		e := p.open()
		primed, err := e.Prime(t.Context(), prime.Request{}, pack.Options{Budget: round * 100_000})
		p.check(err)
		p.check(primed.Delivered(t.Context()))
		if text := primed.Pack.Text; strings.Contains(text, "\n-coupon") || !strings.Contains(text, "server.txt") {
			t.Errorf("lines of a growing file were removed, or it is not named:\n%.1000s", text)
		}
		_, _, err = e.Brief(t.Context(), request, agent.BriefOptions{Options: pack.Options{Budget: 2000}})
		p.check(err)
		_, err = e.Pack(t.Context(), retrieve.Request{Diff: "HEAD"}, pack.Options{Budget: 2000})
		p.check(err)
		e.Close()
	}
}

// Each attempt finds another file changed, so that none could succeed without leaving one out.
func TestFilesThatKeepChangingAreLeftOutOfADiff(t *testing.T) {
	p := newShop(t)
	for i := range 3 {
		p.write(fmt.Sprint("log", i), fmt.Sprintln("first of", i))
	}
	time.Sleep(50 * time.Millisecond) // a stamp is trusted only once the clock has moved on
	p.search("coupon")
	e, calls := p.open(), 0
	var comparison prime.Comparison
	p.check(e.With(t.Context(), func(snapshot *index.Snapshot) error {
		if calls < 3 {
			p.write(fmt.Sprint("log", calls), fmt.Sprintln("second of", calls))
		}
		calls++
		revision, err := prime.Resolve(t.Context(), snapshot, "HEAD")
		p.check(err)
		comparison, err = prime.Since(t.Context(), prime.NewScope(snapshot, func(string) bool { return true }), revision)
		return err
	}))
	if len(comparison.Changes) != 2 || !slices.Equal(comparison.Gaps, []string{"keeps changing, so it was left out: log2"}) {
		t.Errorf("after %d calls: %d changes, and gaps %q", calls, len(comparison.Changes), comparison.Gaps)
	}
}
