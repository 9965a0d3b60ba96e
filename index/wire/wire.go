// Package wire writes and reads varints and strings, for the records that a query reads by the hundred.
// There gob spends longer on describing its types than on the data.
package wire

import "encoding/binary"

// Writer appends to Data.
type Writer struct{ Data []byte }

// Byte writes one byte.
func (w *Writer) Byte(b byte) { w.Data = append(w.Data, b) }

// Bool writes one byte.
func (w *Writer) Bool(b bool) {
	if b {
		w.Byte(1)
	} else {
		w.Byte(0)
	}
}

// Int writes a number that is not negative.
func (w *Writer) Int(n int) { w.Data = binary.AppendUvarint(w.Data, uint64(n)) }

// Ints writes several, without their count.
func (w *Writer) Ints(numbers ...int32) {
	for _, n := range numbers {
		w.Int(int(n))
	}
}

// Signed writes any number.
func (w *Writer) Signed(n int) { w.Data = binary.AppendVarint(w.Data, int64(n)) }

// Wide writes numbers in eight bytes each, which suits hashes.
func (w *Writer) Wide(numbers ...uint64) {
	for _, n := range numbers {
		w.Data = binary.LittleEndian.AppendUint64(w.Data, n)
	}
}

// String writes a string after its length.
func (w *Writer) String(s string) {
	w.Int(len(s))
	w.Data = append(w.Data, s...)
}

// Strings writes a list as one string and the lengths of its parts, so that reading it copies once.
func (w *Writer) Strings(list []string) {
	size := 0
	for _, s := range list {
		size += len(s)
	}
	w.Int(size)
	for _, s := range list {
		w.Data = append(w.Data, s...)
	}
	w.Int(len(list))
	for _, s := range list {
		w.Int(len(s))
	}
}

// Reader reads Data, which must have passed a checksum: it panics on anything that a Writer did not write.
type Reader struct {
	Data []byte
	at   int
}

// Byte reads one byte.
func (r *Reader) Byte() byte {
	r.at++
	return r.Data[r.at-1]
}

// Bool reads what Writer.Bool wrote.
func (r *Reader) Bool() bool { return r.Byte() != 0 }

// Int reads what Writer.Int wrote.
func (r *Reader) Int() (n int32) {
	for shift := 0; ; shift += 7 {
		b := r.Byte()
		n |= int32(b&0x7f) << shift
		if b < 0x80 {
			return n
		}
	}
}

// Signed reads what Writer.Signed wrote.
func (r *Reader) Signed() int32 {
	n := r.Int()
	return n>>1 ^ -(n & 1)
}

// Wide reads one number that Writer.Wide wrote.
func (r *Reader) Wide() uint64 {
	r.at += 8
	return binary.LittleEndian.Uint64(r.Data[r.at-8:])
}

// String reads what Writer.String wrote.
func (r *Reader) String() string {
	size := int(r.Int())
	r.at += size
	return string(r.Data[r.at-size : r.at])
}

// Strings reads what Writer.Strings wrote.
func (r *Reader) Strings() []string {
	all, count := r.String(), r.Int()
	if count == 0 {
		return nil
	}
	list := make([]string, count)
	for i := range list {
		size := r.Int()
		list[i], all = all[:size], all[size:]
	}
	return list
}
