package output

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
)

func newStore(tb testing.TB) Store {
	tb.Setenv("CTXPAN_CACHE_DIR", tb.TempDir())
	return Store{Root: "/project", MaxAge: time.Hour, MaxBytes: 1 << 40}
}

func put(tb testing.TB, store Store, content string) *Output {
	stored, err := store.Put("", content)
	if err != nil {
		tb.Fatal(err)
	}
	return stored
}

func read(tb testing.TB, o *Output, s Selection) string {
	var out strings.Builder
	starts := true
	err := o.Read(context.Background(), s, func(line Line) bool {
		if starts {
			_, _ = fmt.Fprint(&out, line.Number, " ")
		}
		starts = line.Ends
		if starts {
			line.Text += "\n"
		}
		out.WriteString(line.Text)
		return true
	})
	if err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

// Lines of every length, longer than a block too, are read as if the whole were in memory.
func TestReadingAgreesWithSlicing(t *testing.T) {
	store, random := newStore(t), rand.New(rand.NewPCG(1, 2))
	for round := range 25 {
		lines := make([]string, 1+random.IntN(30))
		for i := range lines {
			size := []int{0, 3, 3, 20_000, blockBytes / 2, blockBytes}[random.IntN(6)]
			lines[i] = []string{"a", "hit", "hit"}[random.IntN(3)] + strings.Repeat([]string{"é", "a "}[random.IntN(2)], size)
		}
		stored := put(t, store, strings.Join(lines, "\n")+strings.Repeat("\n", round%2))
		from := 1 + random.IntN(len(lines))
		to := from + random.IntN(len(lines))
		s := Selection{Lines: fmt.Sprint(from, "-", to), Pattern: []string{"", "hit", "^H|hit"}[random.IntN(3)]}
		var chosen []int
		for number := from; number <= min(to, len(lines)); number++ {
			if s.Pattern == "" || strings.HasPrefix(lines[number-1], "hit") {
				chosen = append(chosen, number)
			}
		}
		switch count := 1 + random.IntN(4); round % 3 {
		case 1:
			s.Head, chosen = count, chosen[:min(count, len(chosen))]
		case 2:
			s.Tail, chosen = count, chosen[max(len(chosen)-count, 0):]
		}
		if s.Pattern != "" {
			s.Context = random.IntN(3)
		}
		var want strings.Builder
		for i, line := range lines {
			for _, number := range chosen {
				if max(number-i-1, i+1-number) <= s.Context {
					_, _ = fmt.Fprintf(&want, "%d %s\n", i+1, line)
					break
				}
			}
		}
		if got := read(t, stored, s); got != want.String() || stored.Lines != len(lines) {
			t.Fatalf("round %d, %+v: got %d bytes, want %d", round, s, len(got), want.Len())
		}
		digest, err := stored.Digest(context.Background())
		if err != nil || len(digest.Shown) != len(lines) {
			t.Fatalf("round %d: a digest of %d lines has %d, %v", round, len(lines), len(digest.Shown), err)
		}
	}
}

func TestAKeyIsHiddenWhereverReadingStarts(t *testing.T) {
	material := strings.Repeat("MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj\n", 20)
	filler := (blockBytes - 300) / 2 // the key lies across two blocks
	stored := put(t, newStore(t), strings.Repeat("x\n", filler)+"-----BEGIN PRIVATE"+" KEY-----\n"+material+"-----END PRIVATE KEY-----\n")
	for _, s := range []Selection{{Tail: 5}, {Pattern: "MIIE"}, {Lines: fmt.Sprint(filler + 15)}} {
		if got := read(t, stored, s); strings.Contains(got, "MIIE") || !strings.Contains(got, "REDACTED") {
			t.Errorf("%+v: %s", s, got)
		}
	}
}

func TestGrepFindsWhatThePatternMatches(t *testing.T) {
	lines := []string{"", "Error: disk", "an ERROR", "PANIC 12", "pan\x1b[1mic", "payment 7 failed", "É", "x", "ab", "abab c", "no"}
	stored := put(t, newStore(t), strings.Join(lines, "\n"))
	for _, pattern := range []string{"error|panic", "Error", `payment \d+ failed`, "^$", "error|x", "(ab)+ c", "(?:ab)?c", "é", "no", "error|errand|^ab$", `(?i)PANIC\b`} {
		var want strings.Builder
		for i, line := range lines {
			line = strings.ReplaceAll(line, "\x1b[1m", "")
			if re := regexp.MustCompile(pattern); re.MatchString(line) || pattern == strings.ToLower(pattern) && re.MatchString(strings.ToLower(line)) {
				_, _ = fmt.Fprintf(&want, "%d %s\n", i+1, line)
			}
		}
		if got := read(t, stored, Selection{Pattern: pattern}); got != want.String() || got == "" {
			t.Errorf("%s: got %q, want %q", pattern, got, &want)
		}
	}
}

func TestIsError(t *testing.T) {
	for line, want := range map[string]bool{
		"--- FAIL: TestSend": true, "E   AssertionError: 1 != 2": true, "npm ERR! code 1": true, "0 errors, 2 failures": true, "1 failed, 3 passed": true,
		"=== RUN   TestErrors": false, "ok  shop/errors 0.1s": false, "test_errors.py::test_a PASSED [ 10%]": false, "Failures: 0, Errors: 0": false, "compiling": false,
	} {
		if isError(line) != want {
			t.Errorf("%q: want %t", line, want)
		}
	}
}

func TestRepeatedErrorsLeaveRoomForTheOneThatDiffers(t *testing.T) {
	var content strings.Builder
	for i := range 5000 {
		_, _ = fmt.Fprintf(&content, "error: retry %d\n", i)
	}
	digest, err := put(t, newStore(t), content.String()+"panic: disk full\n"+strings.Repeat("exiting\n", 100)).Digest(context.Background())
	if err != nil || !strings.Contains(digest.Task(), "disk full") || !digest.MoreErrors || len(digest.Shown) > 40 {
		t.Errorf("%+v, %v", digest, err)
	}
}

func TestOutputsExpireByAgeAndSize(t *testing.T) {
	store := newStore(t)
	store.MaxBytes = 25_000
	var outputs []*Output
	for _, age := range []time.Duration{2 * time.Hour, 3 * time.Minute, 2 * time.Minute, time.Minute} {
		o := put(t, store, strings.Repeat("x", 10_000))
		if err := os.Chtimes(o.dir, time.Time{}, time.Now().Add(-age)); err != nil {
			t.Fatal(err)
		}
		outputs = append(outputs, o)
		if len(outputs) == 2 {
			if _, err := store.Open(outputs[0].ID); err == nil {
				t.Error("an old output is still there")
			}
		}
	}
	if left, _ := store.List(); len(left) != 2 || left[1].ID != outputs[2].ID {
		t.Errorf("%d are left", len(left))
	}
	if _, err := store.Open(put(t, store, strings.Repeat("x", 30_000)).ID); err != nil {
		t.Errorf("the newest went: %v", err)
	}
}

func TestAnUnfinishedOutputCanBeRead(t *testing.T) {
	store := newStore(t)
	w, err := store.Create("")
	if err != nil {
		t.Fatal(err)
	}
	_, _ = w.Write([]byte("one\ntwo"))
	stored, err := store.Open(Last)
	if err != nil || read(t, stored, Selection{Tail: 1}) != "2 two\n" || w.Close() != nil {
		t.Errorf("%+v, %v", stored, err)
	}
}

func BenchmarkGigabyte(b *testing.B) {
	store, chunk := newStore(b), []byte(strings.Repeat("compiling one more of the many packages of this large project\n", 1<<14))
	b.SetBytes(1000 * int64(len(chunk)))
	for b.Loop() {
		w, err := store.Create("")
		if err != nil {
			b.Fatal(err)
		}
		for range 1000 {
			_, _ = w.Write(chunk)
		}
		if _, err := w.Digest(context.Background()); err != nil || w.Close() != nil {
			b.Fatal(err)
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "MB-of-memory")
}

// BenchmarkRead reads a server's log of 10 MB, whose every line has words that the guard looks for.
func BenchmarkRead(b *testing.B) {
	var log strings.Builder
	for i := range 100_000 {
		_, _ = fmt.Fprintf(&log, "2026-03-01T10:00:00 INFO worker-%d GET https://shop.test/api/orders/%09d status=200 took=%dms\n", i%9, i, i%900)
		if i%1000 == 0 {
			_, _ = fmt.Fprintf(&log, "ERROR payment %d failed\n", i)
		}
	}
	stored, err := newStore(b).Put("", log.String())
	if err != nil {
		b.Fatal(err)
	}
	for name, s := range map[string]Selection{"all": {}, "tail": {Tail: 50}, "word": {Pattern: "payment"}, "pattern": {Pattern: `error|payment \d+ failed`}} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(stored.Bytes)
			for b.Loop() {
				if err := stored.Read(b.Context(), s, func(Line) bool { return true }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
