// Package sieve finds many words in one pass over a text, so that slower tests run only where they could succeed.
package sieve

import (
	"iter"
	"strings"
)

// Sieve looks up each run of three bytes among the beginnings of its words.
type Sieve struct {
	words    []string
	bucketOf [keys]uint16 // 0 for none
	buckets  [][]int
}

const keys = 1 << 15

// shift keeps five bits of each of the last three bytes, which both cases of a letter share.
func shift(key uint, b byte) uint { return (key<<5 | uint(b&31)) % keys }

// New prepares to find words of two bytes or more, whatever the case of their ASCII letters.
func New(words ...string) *Sieve {
	s := &Sieve{words: words, buckets: make([][]int, 1)}
	for id, word := range words {
		start := shift(shift(0, word[0]), word[1])
		first, last := shift(start, 0), shift(start, 31)
		if len(word) > 2 {
			first, last = shift(start, word[2]), shift(start, word[2])
		}
		for key := first; key <= last; key++ {
			if s.bucketOf[key] == 0 {
				s.bucketOf[key], s.buckets = uint16(len(s.buckets)), append(s.buckets, nil)
			}
			s.buckets[s.bucketOf[key]] = append(s.buckets[s.bucketOf[key]], id)
		}
	}
	return s
}

// All yields each offset in text at which a word starts, in order, with the word's position in the list.
func (s *Sieve) All(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at, bucket := s.next(text, 0); bucket != 0; at, bucket = s.next(text, at+1) {
			for _, id := range s.buckets[bucket] {
				if s.isAt(text, at, id) && !yield(at, id) {
					return
				}
			}
		}
	}
}

// next returns the first offset from an offset on at which words may start, and their bucket.
func (s *Sieve) next(text string, from int) (at int, bucket uint16) {
	if from+2 > len(text) {
		return 0, 0
	}
	key := shift(shift(0, text[from]), text[from+1])
	for i := from + 2; i < len(text); i++ {
		key = shift(key, text[i])
		if s.bucketOf[key] != 0 {
			return i - 2, s.bucketOf[key]
		}
	}
	return len(text) - 2, s.bucketOf[shift(key, 0)]
}

// Index returns the offset of the first of the words in text, or -1.
func (s *Sieve) Index(text string) int {
	for at := range s.All(text) {
		return at
	}
	return -1
}

// Starts reports whether text starts with any of the words.
func (s *Sieve) Starts(text string) bool {
	var start [3]byte
	copy(start[:], text)
	for _, id := range s.buckets[s.bucketOf[shift(shift(shift(0, start[0]), start[1]), start[2])]] {
		if s.isAt(text, 0, id) {
			return true
		}
	}
	return false
}

func (s *Sieve) isAt(text string, at, id int) bool {
	word := s.words[id]
	return strings.EqualFold(text[at:min(at+len(word), len(text))], word)
}

// Catches reports whether text has any of the words.
func (s *Sieve) Catches(text string) bool { return s.Index(text) >= 0 }
