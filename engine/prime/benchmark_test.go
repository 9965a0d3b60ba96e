package prime_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/index"
)

const benchmarkFiles = 1000

// module returns about 5 kB of Python whose lines no other module or version has, so that no count of tokens is remembered.
func module(number, version int) string {
	var out strings.Builder
	_, _ = fmt.Fprintf(&out, "from part%d import module%d\n\n", number/2%40, number/2)
	for i := range 25 {
		name := fmt.Sprintf("%d_%d_%d", number, version, i)
		_, _ = fmt.Fprintf(&out, "def total_%s(orders, rate):\n    \"\"\"Add up the orders of ledger %[1]s.\"\"\"\n"+
			"    amounts_%[1]s = [order.cents * rate for order in orders]\n    return sum(amounts_%[1]s)\n\n\n", name)
	}
	return out.String()
}

func (p *project) writeModules(count, version int) {
	for i := range count {
		p.write(fmt.Sprintf("part%d/module%d.py", i%40, i), module(i, version))
	}
}

func largeProject(b *testing.B) *project {
	p := newProject(b)
	p.writeModules(benchmarkFiles, 0)
	p.git("init", "-q")
	p.commit()
	p.deliver(prime.Request{}, 16_000)
	time.Sleep(50 * time.Millisecond) // a stamp is trusted only once the clock has moved on
	p.deliver(prime.Request{}, 16_000)
	return p
}

func (p *project) deliver(request prime.Request, budget int) *prime.Result {
	result := p.prime(request, pack.Options{Budget: budget})
	p.must(result.Delivered(p.Context()))
	return result
}

// Each round opens the project anew, as a command does.
func BenchmarkLanguageDetection(b *testing.B) {
	p := largeProject(b)
	for b.Loop() {
		e := p.open()
		p.must(e.With(b.Context(), func(snapshot *index.Snapshot) error {
			if found := e.Language(snapshot).Language; found != "python" {
				b.Fatal(found)
			}
			return nil
		}))
		e.Close()
	}
}

// Every file has a new stamp, so all are read and hashed again.
func BenchmarkHashComparison(b *testing.B) {
	p := largeProject(b)
	for b.Loop() {
		b.StopTimer()
		p.writeModules(benchmarkFiles, 0)
		b.StartTimer()
		if result := p.deliver(prime.Request{}, 16_000); result.Unchanged != benchmarkFiles {
			b.Fatal(result.Summary())
		}
	}
}

// With no index, no baseline and no limit.
func BenchmarkFirstPrime(b *testing.B) {
	p, version := largeProject(b), 0
	for b.Loop() {
		b.StopTimer()
		version++
		p.writeModules(benchmarkFiles, version)
		p.commit()
		p.must(os.RemoveAll(os.Getenv("CTXPAN_CACHE_DIR")))
		b.StartTimer()
		if result := p.deliver(prime.Request{Reset: true}, 0); len(result.Files) != benchmarkFiles {
			b.Fatal(result.Summary())
		}
	}
}

// Ten files are rewritten.
func BenchmarkDiffPrime(b *testing.B) {
	p, version := largeProject(b), 0
	for b.Loop() {
		b.StopTimer()
		version++
		p.writeModules(10, version)
		b.StartTimer()
		if result := p.deliver(prime.Request{}, 50_000); result.Count(pack.InFull) != 10 {
			b.Fatal(result.Summary())
		}
	}
}
