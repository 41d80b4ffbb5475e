// Input validator for Dungeon Master: exits with 42 for the exact format, and 43 for anything else.
#include <cstdio>
#include <cstdlib>

namespace {

const int kMaxSide = 30, kMaxDungeons = {{dungeons}}, kMaxCells = {{cells}};
int line = 1;

void require(bool holds, const char *cause) {
    if (holds) return;
    std::fprintf(stderr, "line %d: %s\n", line, cause);
    std::exit(43);
}

void expect(char separator) {
    require(std::getchar() == separator, separator == ' ' ? "expected a space" : "expected the end of the line");
    if (separator == '\n') line++;
}

int read_side(char separator) {
    int side = 0, digits = 0, c;
    for (; (c = std::getchar()) >= '0' && c <= '9'; digits++) {
        require(digits == 0 || side > 0, "a number has a leading zero");
        side = 10 * side + c - '0';
        require(side <= kMaxSide, "a side is above 30");
    }
    require(digits > 0, "expected a number");
    std::ungetc(c, stdin);
    expect(separator);
    return side;
}

void read_cells(int levels, int rows, int columns) {
    int starts = 0, exits = 0;
    for (int level = 0; level < levels; level++) {
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                int cell = std::getchar();
                require(cell == '#' || cell == '.' || cell == 'S' || cell == 'E', "expected one of # . S E");
                starts += cell == 'S';
                exits += cell == 'E';
            }
            expect('\n');
        }
        expect('\n');
    }
    require(starts == 1 && exits == 1, "the dungeon above needs exactly one S and one E");
}

}  // namespace

int main() {
    int dungeons = 0, cells = 0;
    for (;;) {
        int levels = read_side(' '), rows = read_side(' '), columns = read_side('\n');
        if (levels + rows + columns == 0) break;
        require(levels * rows * columns > 0, "a side is 0");
        require(++dungeons <= kMaxDungeons, "more than {{dungeons}} dungeons");
        require((cells += levels * rows * columns) <= kMaxCells, "more than {{cells}} cells");
        read_cells(levels, rows, columns);
    }
    require(dungeons > 0, "there is no dungeon");
    require(std::getchar() == EOF, "the file goes on after 0 0 0");
    return 42;
}
