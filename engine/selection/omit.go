package selection

import "slices"

// Omit drops some lines of a file from the pack, and with them the pins that they hold. The rest of the file may stay.
func (s *Selection) Omit(lines Pin) {
	isWithin := func(other Pin) bool {
		return other.Path == lines.Path && lines.Lines.Has(other.Lines.Start) && lines.Lines.Has(other.Lines.End)
	}
	s.Pins = slices.DeleteFunc(s.Pins, isWithin)
	s.Omitted = append(slices.DeleteFunc(s.Omitted, isWithin), lines)
}

// Restore takes back every Omit that overlaps some lines.
func (s *Selection) Restore(lines Pin) {
	s.Omitted = slices.DeleteFunc(s.Omitted, func(other Pin) bool { return other.Path == lines.Path && other.Lines.Overlaps(lines.Lines) })
}
