package vectors

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io/fs"
	"slices"

	"ctxpan/cache"
	"ctxpan/index/embed"
)

// The vectors of one embedder are one file, vectors/KEY, which only grows or is replaced whole.
// It is a run of blocks, one for the probe with the everyday topics, and one for each version of each file:
//
//	16 bytes  the hashes of the file's path and content
//	uint32    the number of regions
//	uint32    the number of dimensions
//	8 bytes   for each region, the hash of the text that was embedded
//	float32   for each region, the scale of its row
//	int8s     for each region, its row; then zeros up to a multiple of four
//	uint32    a checksum of the block
//
// Raise formatVersion whenever that changes, or the regions of a file, or the text embedded for one.
const formatVersion = "3"

const blockHeaderBytes = 24

type shortHash [8]byte

type blockKey struct{ path, content shortHash }

// block is the vectors of one file.
type block []byte

func blockBytes(regions, dimensions int) int {
	return blockHeaderBytes + (regions*(len(shortHash{})+4+dimensions)+3)&^3 + crc32.Size
}

// newBlock returns a block to be filled in and then sealed.
func newBlock(key blockKey, regions, dimensions int) block {
	b := make(block, blockBytes(regions, dimensions))
	copy(b, key.path[:])
	copy(b[8:], key.content[:])
	binary.LittleEndian.PutUint32(b[16:], uint32(regions))
	binary.LittleEndian.PutUint32(b[20:], uint32(dimensions))
	return b
}

func (b block) key() blockKey   { return blockKey{shortHash(b), shortHash(b[8:])} }
func (b block) regions() int    { return int(binary.LittleEndian.Uint32(b[16:])) }
func (b block) dimensions() int { return int(binary.LittleEndian.Uint32(b[20:])) }

func (b block) textHash(region int) []byte { return b[blockHeaderBytes+8*region:][:8] }
func (b block) rows() []byte               { return b[blockHeaderBytes+12*b.regions():] }
func (b block) row(region int) []byte      { return b.rows()[region*b.dimensions():][:b.dimensions()] }
func (b block) scales() []float32 {
	return embed.Floats(b[blockHeaderBytes+8*b.regions():][:4*b.regions()])
}

func (b block) seal() { cache.Seal(b[:len(b)-crc32.Size]) }

func (b block) intact() bool {
	_, intact := cache.Unseal(b)
	return intact
}

// blockLog is the file as it was when opened. Its blocks are not yet checked.
type blockLog struct {
	data          cache.Mapped
	blocks        []block
	places        map[blockKey]int // of the last block with each key
	hasBrokenTail bool             // it does not end with an intact block, so nothing can be added
}

func openLog(path string) (*blockLog, error) {
	data, err := cache.Map(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	log, rest := &blockLog{data: data}, block(data)
	for len(rest) >= blockHeaderBytes && rest.dimensions() <= embed.MaxDimensions {
		size := blockBytes(rest.regions(), rest.dimensions())
		if size > len(rest) {
			break
		}
		log.blocks, rest = append(log.blocks, rest[:size]), rest[size:]
	}
	log.hasBrokenTail = len(rest) > 0 || len(log.blocks) > 0 && !log.blocks[len(log.blocks)-1].intact()
	log.places = make(map[blockKey]int, len(log.blocks))
	for place, b := range log.blocks {
		log.places[b.key()] = place
	}
	return log, nil
}

// find returns the block with key, or nil if there is no intact one.
func (l *blockLog) find(key blockKey) block {
	if place, found := l.places[key]; found && l.blocks[place].intact() {
		return l.blocks[place]
	}
	return nil
}

// latest returns the newest block for each path.
func (l *blockLog) latest() map[shortHash]block {
	latest := make(map[shortHash]block, len(l.blocks))
	for _, b := range l.blocks {
		latest[b.key().path] = b
	}
	return latest
}

// only returns the bytes of a log with just the intact blocks that pass keep.
func (l *blockLog) only(keep func(blockKey) bool) []byte {
	var kept []block
	for place, b := range l.blocks {
		if l.places[b.key()] == place && keep(b.key()) && b.intact() {
			kept = append(kept, b)
		}
	}
	return slices.Concat(kept...)
}
