package tokens

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"path/filepath"
	"slices"

	"github.com/tiktoken-go/tokenizer/codec"

	"ctxpan/cache"
)

// table is a vocabulary that can be mapped from disk. The library builds its own in each process,
// which took a quarter of a warm pack's time.
//
// It is a hash table with linear probing. It starts with slots of four bytes, each the offset of an entry or zero.
// An entry is a token's length in one byte, its rank in three, and its bytes.
type table []byte

const (
	slots = 1 << 19
	// The time to count a word grows with the square of its length, so longer words are left to the library.
	maxMerged = 200
)

func loadTable(library func() *codec.Codec) table {
	dir, err := cache.Folder("tokenizers", Default+" 1")
	if err != nil {
		return buildTable(library())
	}
	path := filepath.Join(dir, "table")
	mapped, _ := cache.Map(path)
	if data, intact := cache.Unseal(mapped); intact {
		return data
	}
	mapped.Close()
	built := buildTable(library())
	_ = cache.WriteFile(path, cache.Seal(built)) // it is only a short cut
	return built
}

func buildTable(library *codec.Codec) table {
	t := make(table, 4*slots, 10*slots)
	for rank := uint(0); ; rank++ {
		token, err := library.Decode([]uint{rank})
		if err != nil {
			return t
		}
		slot, _ := t.find([]byte(token))
		binary.LittleEndian.PutUint32(t[4*slot:], uint32(len(t)))
		t = append(binary.LittleEndian.AppendUint32(t, uint32(rank)<<8|uint32(len(token))), token...)
	}
}

// find returns a token's slot and rank or, if it is no token, a free slot and math.MaxUint32.
func (t table) find(token []byte) (slot, rank uint32) {
	hash := fnv.New32a()
	_, _ = hash.Write(token)
	for slot = hash.Sum32() % slots; ; slot = (slot + 1) % slots {
		at := binary.LittleEndian.Uint32(t[4*slot:])
		if at == 0 {
			return slot, math.MaxUint32
		}
		if string(t[at+4:][:t[at]]) == string(token) {
			return slot, binary.LittleEndian.Uint32(t[at:]) >> 8
		}
	}
}

// count is byte-pair encoding: neighbours merge, the pair of lowest rank first, while any pair is a token.
func (t table) count(word []byte) int {
	if _, rank := t.find(word); rank != math.MaxUint32 {
		return 1
	}
	starts, ranks := make([]int, len(word)+1), make([]uint32, len(word)-1)
	rankAt := func(pair int) {
		if pair >= 0 && pair < len(ranks) {
			_, ranks[pair] = t.find(word[starts[pair]:starts[pair+2]])
		}
	}
	for i := range starts {
		starts[i] = i
	}
	for pair := range ranks {
		rankAt(pair)
	}
	for len(ranks) > 0 && slices.Min(ranks) != math.MaxUint32 {
		pair := slices.Index(ranks, slices.Min(ranks))
		starts, ranks = slices.Delete(starts, pair+1, pair+2), slices.Delete(ranks, pair, pair+1)
		rankAt(pair - 1)
		rankAt(pair)
	}
	return len(starts) - 1
}
