// Package tokens counts text as a model's tokenizer does.
package tokens

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/tiktoken-go/tokenizer/codec"
)

// Default is the tokenizer used unless another is asked for.
const Default = "o200k_base"

// Counter counts tokens. It is safe for concurrent use.
type Counter struct {
	// Margin is the share of a budget to leave free, for a model whose own tokenizer is not public.
	Margin float64

	*encoding
}

type encoding struct {
	library func() *codec.Codec
	table   func() table // nil if wordLength does not cut text as the encoding does
	known   sync.Pool    // of wordCounts
}

const maxKnown = 200_000

var (
	o200k    = &encoding{library: o200kLibrary, table: sync.OnceValue(func() table { return loadTable(o200kLibrary) })}
	cl100k   = &encoding{library: sync.OnceValue(codec.NewCl100kBase)}
	counters = map[string]Counter{
		Default: {0, o200k}, "cl100k_base": {0, cl100k}, "claude": {0.3, o200k}, "gemini": {0.2, o200k},
	}
	o200kLibrary = sync.OnceValue(codec.NewO200kBase)
)

// Named returns the counter for a tokenizer or a family of models.
func Named(name string) (Counter, error) {
	counter, known := counters[name]
	if !known {
		return counter, fmt.Errorf("unknown tokenizer %q: use o200k_base, cl100k_base, claude or gemini", name)
	}
	return counter, nil
}

// Load reads the vocabulary, which is worth doing beside other work.
func (e *encoding) Load() { e.Count("load") }

// Count returns the number of tokens in text.
//
// No token reaches from a line end into a line that has text and does not start with a slash.
// So text is counted in such pieces, and a pack that is rearranged costs only look-ups.
func (e *encoding) Count(text string) int {
	known, _ := e.known.Get().(wordCounts)
	if known == nil || len(known) >= maxKnown {
		known = wordCounts{}
	}
	defer e.known.Put(known)
	total, start, end := 0, 0, 0
	for line := range strings.Lines(text) {
		if end > start && line[0] != '/' && strings.TrimSpace(line) != "" && !strings.Contains(line, "\r") {
			total += e.countPiece(text[start:end], known)
			start = end
		}
		end += len(line)
	}
	return total + e.countPiece(text[start:], known)
}

// wordCounts remembers counts, and serves one goroutine at a time.
type wordCounts map[string]int

func (e *encoding) countPiece(piece string, known wordCounts) (total int) {
	if e.table == nil {
		return e.countWord(piece, known)
	}
	for word := range words(piece) {
		total += e.countWord(word, known)
	}
	return total
}

func (e *encoding) countWord(word string, known wordCounts) int {
	if len(word) <= 1 {
		return len(word)
	}
	count, isKnown := known[word]
	if isKnown {
		return count
	}
	if e.table != nil && len(word) <= maxMerged {
		count = e.table().count([]byte(word))
	} else if counted, err := e.library().Count(word); err == nil {
		count = counted
	} else {
		count = len(word) // no tokenizer gives more
	}
	known[strings.Clone(word)] = count
	return count
}

// ParseAmount reads a number of tokens such as "8192", "8k" or "1.5m".
func ParseAmount(s string) (int, error) {
	digits, unit := strings.ToLower(strings.TrimSpace(s)), 1.0
	if rest, ok := strings.CutSuffix(digits, "k"); ok {
		digits, unit = rest, 1e3
	} else if rest, ok := strings.CutSuffix(digits, "m"); ok {
		digits, unit = rest, 1e6
	}
	value, err := strconv.ParseFloat(digits, 64)
	amount := math.Round(value * unit)
	if err != nil || strings.Trim(digits, "0123456789.") != "" || amount > 1e9 || math.Abs(amount-float64(value*unit)) > 1e-6 {
		return 0, fmt.Errorf("%q is not a number of tokens, such as 8192 or 8k", s)
	}
	return int(amount), nil
}
