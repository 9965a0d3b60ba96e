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
	times := map[string][]time.Duration{}
	measure := func(tool string, command ...string) time.Duration {
		cmd, start := p.command(command...), time.Now()
		_, err := cmd.Output()
		wall := time.Since(start)
		p.must(err)
		times[tool] = append(times[tool], wall)
		times[tool+"-cpu"] = append(times[tool+"-cpu"], cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
		return wall
	}
	noSlower := 0
	for round := 0; b.Loop(); round++ {
		const stride = 7919 // a prime, which spreads the rounds over the alphabet
		name := names[round*stride%len(names)]
		if measure("uses", "ctxpan", "uses", name) <= measure("rg", "rg", "-nw", name, ".") {
			noSlower++
		}
	}
	for tool, durations := range times {
		slices.Sort(durations)
		b.ReportMetric(durations[len(durations)/2].Seconds()*1000, tool+"-median-ms")
		b.ReportMetric(durations[len(durations)*95/100].Seconds()*1000, tool+"-p95-ms")
	}
	b.ReportMetric(100*float64(noSlower)/float64(len(times["rg"])), "%-no-slower")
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
