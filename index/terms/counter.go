package terms

import "strings"

// Count says how often a term occurs. It holds no pointer, so the collector has no work with a shard's million.
type Count struct {
	Term  int32 // a position in Counter.Terms
	Times int32
}

// Counter numbers terms and counts them. It remembers each word's terms, so that it is stemmed once. It serves one goroutine.
type Counter struct {
	Terms []string // by number

	numbers   map[string]int32 // by term
	stems     map[string]int32 // by the part of a word
	words     map[string]span
	wordTerms []int32

	times   []int32 // by number, since the last Take
	counted []int32 // the numbers for which that is not zero
}

// span is a run of Counter.wordTerms.
type span struct{ start, end int32 }

// NewCounter returns a counter that knows no term.
func NewCounter() *Counter {
	return &Counter{numbers: map[string]int32{}, stems: map[string]int32{}, words: map[string]span{}}
}

// OrNew returns c, unless it is nil or so large that most of its words will not recur.
func (c *Counter) OrNew() *Counter {
	if c == nil || len(c.words)+len(c.Terms) > 200_000 {
		return NewCounter()
	}
	return c
}

// AddText counts the terms of text.
func (c *Counter) AddText(text string) {
	for _, word := range Words(text) {
		known, isKnown := c.words[word]
		if !isKnown {
			known = c.learn(word)
		}
		for _, term := range c.wordTerms[known.start:known.end] {
			c.add(term, 1)
		}
	}
}

// AddTerm counts a term as it is spelled. Times must be positive.
func (c *Counter) AddTerm(term string, times int) { c.add(c.number(term), int32(times)) }

func (c *Counter) add(term, times int32) {
	if c.times[term] == 0 {
		c.counted = append(c.counted, term)
	}
	c.times[term] += times
}

// Take returns the counts since it was last called, and their sum.
func (c *Counter) Take() (counts []Count, total int32) {
	counts = make([]Count, len(c.counted))
	for i, term := range c.counted {
		counts[i] = Count{term, c.times[term]}
		total += c.times[term]
		c.times[term] = 0
	}
	c.counted = c.counted[:0]
	return counts, total
}

func (c *Counter) learn(word string) span {
	word = strings.Clone(word) // or the whole text stays in memory
	start := len(c.wordTerms)
	split(word, func(piece string, isWhole bool) {
		if isWhole || len(piece) == len(word) {
			c.wordTerms = append(c.wordTerms, c.number(stemFolded(piece)))
		} else {
			c.wordTerms = append(c.wordTerms, c.stem(piece))
		}
	})
	known := span{int32(start), int32(len(c.wordTerms))}
	c.words[word] = known
	return known
}

// stem returns the number of the term for a part, which many words share.
func (c *Counter) stem(part string) int32 {
	number, isKnown := c.stems[part]
	if !isKnown {
		number = c.number(stemFolded(part))
		c.stems[part] = number
	}
	return number
}

func (c *Counter) number(term string) int32 {
	number, isKnown := c.numbers[term]
	if !isKnown {
		term, number = strings.Clone(term), int32(len(c.Terms))
		c.numbers[term] = number
		c.Terms, c.times = append(c.Terms, term), append(c.times, 0)
	}
	return number
}
