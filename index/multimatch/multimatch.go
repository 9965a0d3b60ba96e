// Package multimatch finds many words in one pass over a text, so that slower tests run only where they could succeed.
package multimatch

import (
	"iter"
	"strings"
)

// Set is a list of words to find. It hashes each run of three bytes of a text, and compares only the words that start with that hash.
type Set struct {
	words    []string
	bucketOf [keys]uint16 // 0 for none
	buckets  [][]int
}

const keys = 1 << 15

// shift adds a byte to a rolling hash of the last three. It keeps the five low bits of each, which both cases of a letter share.
func shift(key uint, b byte) uint { return (key<<5 | uint(b&31)) % keys }

// New prepares to find words of two bytes or more, whatever the case of their ASCII letters.
func New(words ...string) *Set {
	s := &Set{words: words, buckets: make([][]int, 1)}
	for id, word := range words {
		start := shift(shift(0, word[0]), word[1])
		first, last := shift(start, 0), shift(start, 31) // any byte may follow a word of two
		if len(word) > 2 {
			first, last = shift(start, word[2]), shift(start, word[2])
		}
		for key := first; key <= last; key++ {
			if s.bucketOf[key] == 0 {
				s.bucketOf[key] = uint16(len(s.buckets))
				s.buckets = append(s.buckets, nil)
			}
			s.buckets[s.bucketOf[key]] = append(s.buckets[s.bucketOf[key]], id)
		}
	}
	return s
}

// All yields each offset in text at which a word starts, in order, with the word's position in the list.
func (s *Set) All(text string) iter.Seq2[int, int] {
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
func (s *Set) next(text string, from int) (at int, bucket uint16) {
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
func (s *Set) Index(text string) int {
	for at := range s.All(text) {
		return at
	}
	return -1
}

// AnyStarts reports whether text starts with any of the words.
func (s *Set) AnyStarts(text string) bool {
	if len(text) < 2 {
		return false
	}
	var third byte
	if len(text) > 2 {
		third = text[2]
	}
	for _, id := range s.buckets[s.bucketOf[shift(shift(shift(0, text[0]), text[1]), third)]] {
		if s.isAt(text, 0, id) {
			return true
		}
	}
	return false
}

func (s *Set) isAt(text string, at, id int) bool {
	word := s.words[id]
	return strings.EqualFold(text[at:min(at+len(word), len(text))], word)
}

// AnyIn reports whether text has any of the words.
func (s *Set) AnyIn(text string) bool { return s.Index(text) >= 0 }
