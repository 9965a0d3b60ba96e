package agenttest

import (
	"maps"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"ctxpan/index"
	"ctxpan/index/git"
	"ctxpan/index/kind"
	"ctxpan/index/syntax"
)

// BenchmarkUses times whole processes of "ctxpan uses" and "rg -nw" in turn, on the checkout that CTXPAN_BENCH_REPO names.
// Each round takes another function or type of the source, so that -benchtime 200x samples 200 of them.
func BenchmarkUses(b *testing.B) {
	root := os.Getenv("CTXPAN_BENCH_REPO")
	if _, err := exec.LookPath("rg"); root == "" || err != nil {
		b.Skip("install rg, and set CTXPAN_BENCH_REPO to a checkout of django")
	}
	p := isolate(b)
	p.root = root
	p.run("", "ctxpan", "index")
	names := definedNames(b, root)
	measure := func(command ...string) time.Duration {
		start := time.Now()
		p.run("", command...)
		return time.Since(start)
	}
	var ours, theirs []time.Duration
	noSlower := 0
	for round := 0; b.Loop(); round++ {
		const stride = 7919 // a prime, which spreads the rounds over the alphabet
		name := names[round*stride%len(names)]
		ours, theirs = append(ours, measure("ctxpan", "uses", name)), append(theirs, measure("rg", "-nw", name, "."))
		if ours[round] <= theirs[round] {
			noSlower++
		}
	}
	for tool, times := range map[string][]time.Duration{"uses": ours, "rg": theirs} {
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2].Seconds()*1000, tool+"-median-ms")
		b.ReportMetric(times[len(times)*95/100].Seconds()*1000, tool+"-p95-ms")
	}
	b.ReportMetric(100*float64(noSlower)/float64(len(ours)), "%-no-slower")
}

func definedNames(b *testing.B, root string) []string {
	b.Setenv("CTXPAN_CACHE_DIR", b.TempDir())
	repo, err := git.Find(b.Context(), root)
	if err != nil {
		b.Fatal(err)
	}
	snapshot, err := index.Load(b.Context(), repo, index.Observer{})
	if err != nil {
		b.Fatal(err)
	}
	defer snapshot.Close()
	names := map[string]bool{}
	for id, file := range snapshot.Files {
		for _, def := range snapshot.Outline(index.ID(id)).Definitions {
			if file.Kind == kind.Source && (def.Role == syntax.Function || def.Role == syntax.Type) {
				names[def.Name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}
