# Place value: reading, comparing and rounding whole numbers.
proficiencies:
- id: place_value
  name: Know what each digit is worth
  stage: 4
  part_of: number
  standard: 4.NBT.A.2
  claims: {yes: Can read and write whole numbers up to a million and say what each digit is worth.}
  lesson: |
    A digit's place tells you its value. Each place is worth ten times the place on its right.

    Here is $52\,047$, or fifty-two thousand and forty-seven.

    | Place | Digit | Value |
    |---|--:|--:|
    | Ten thousands | 5 | $50\,000$ |
    | Thousands | 2 | $2000$ |
    | Hundreds | 0 | $0$ |
    | Tens | 4 | $40$ |
    | Ones | 7 | $7$ |

    There are no hundreds. The 0 keeps the other digits in their places.
- id: compare_whole
  name: Compare and order big numbers
  stage: 4
  part_of: number
  standard: 4.NBT.A.2
  usually_requires: [place_value]
  claims: {yes: Can compare and order whole numbers up to a million.}
  lesson: |
    First count the digits. A whole number with more digits is greater, so $10\,200$ is greater than $9875$.

    If they have the same number of digits, start at the left. Find the first place where they differ.

    Compare $46\,198$ and $46\,302$.

    Both have 46 thousands. Then 1 hundred is less than 3 hundreds.

    So $46\,198 < 46\,302$. The sign $<$ means "is less than".
- id: round_whole
  name: Round whole numbers
  stage: 4
  part_of: number
  standard: 4.NBT.A.3
  usually_requires: [place_value, compare_whole]
  claims: {yes: 'Can round a whole number to the nearest ten, hundred, thousand or ten thousand.'}
  lesson: |
    Round 2368 to the nearest hundred. It lies between 2300 and 2400.

    ```figure
    number line from 2300 to 2400 step 10 labels 50
    point 2368 as 2368
    ```

    It is past halfway, so it rounds up to **2400**.

    A quick way is to look at the digit just to the right of the hundreds. If it is 5 or more, round up. If not, round down.

task_models:
- id: place_value_digit
  name: Value of a digit
  template:
    count: 10
    variables:
    - digits in 5 different draws of 1..9
    - n = sum(digits * list(10000, 1000, 100, 10, 1))
    - place, column from 10, tens | 100, hundreds | 1000, thousands | 10000, ten thousands
    - d = digit(n, place)
    task:
      observables:
      - parents: place_value
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: 'What is the [[d]] worth in [[n : grouped]]? Write its value in digits.'
          key: '[[d * place : grouped]]'
          hint: 'Name the places from the right: ones, tens, hundreds and so on.'
          solution: |
            The [[d]] is in the [[column]] place.

            It is worth $[[d]] \times [[place : grouped]] = [[d * place : grouped]]$.
    misconceptions:
    - name: gives the digit instead of its value
      answer: '[[d]]'
      feedback: That is the digit. Its value depends on which place it is in.
    - name: miscounts the places
      answer: '[[d * place / 10]]'
      when: place > 10
      feedback: That is one place too small. Count from the right, starting with the ones.
    - name: miscounts the places
      answer: '[[d * place * 10]]'
      feedback: That is one place too big. Count from the right, starting with the ones.

- id: place_value_words
  name: Write a number in digits
  template:
    count: 10
    variables:
    - thousands in 12..399
    - size in 10, 100
    - rest in size / 10 + 1..size - 1
    - n = 1000 * thousands + rest
    task:
      observables:
      - parents: place_value
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            Write this number in digits.

            **[[n : capital]]**
          key: '[[n : grouped]]'
          hint: Write the thousands first. Exactly three digits come after them.
          solution: |
            The thousands make [[1000 * thousands : grouped]]. The [[if(size = 10, "hundreds and tens places are", "hundreds place is")]] empty.

            $[[1000 * thousands : grouped]] + [[rest]] = [[n : grouped]]$
    misconceptions:
    - name: leaves out a zero that holds a place
      answer: '[[thousands * size + rest]]'
      feedback: An empty place needs a 0. It keeps the other digits in their places.
    - name: writes the parts side by side
      answer: '[[thousands * 1000 * size + rest]]'
      feedback: That has too many digits. Only three digits come after the thousands.

- id: place_value_parts
  name: Put a number together from its parts
  template:
    count: 10
    variables:
    - digits in 3 different draws of 2..9
    - middle, last from 1000, 10 | 1000, 1 | 100, 10 | 100, 1 | 10, 1
    - parts = digits * list(10000, middle, last)
    - n = sum(parts)
    task:
      observables:
      - parents: place_value
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            Write this as one number.

            $[[item(parts, 1) : grouped]] + [[item(parts, 2)]] + [[item(parts, 3)]]$
          key: '[[n : grouped]]'
          hint: Draw five boxes, one for each place. What goes in a place that is empty?
          solution: |
            | Place | Digit |
            |---|--:|
            | Ten thousands | [[digit(n, 10000)]] |
            | Thousands | [[digit(n, 1000)]] |
            | Hundreds | [[digit(n, 100)]] |
            | Tens | [[digit(n, 10)]] |
            | Ones | [[digit(n, 1)]] |

            The number is [[n : grouped]].
    misconceptions:
    - name: leaves out a zero that holds a place
      answer: '[[sum(digits * list(100, 10, 1))]]'
      feedback: An empty place needs a 0. It keeps the other digits in their places.
    - name: writes the parts side by side
      answer: '[[(item(parts, 1) * 10 * middle + item(parts, 2)) * 10 * last + item(parts, 3)]]'
      feedback: That has too many digits. Each place holds just one digit.

- id: place_value_boxes
  name: More than nine hundreds
  template:
    count: 10
    variables:
    - things from pencils | nails | beads | buttons | stickers
    - a in 2..7
    - b in 11..19
    - c in 2..9
    - n = 1000 * a + 100 * b + 10 * c
    task:
      observables:
      - parents: place_value
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            A shop has these [[things]].

            - [[a]] boxes of 1000
            - [[b]] bags of 100
            - [[c]] packs of 10

            How many [[things]] is that in all?
          key: '[[n]]'
          hint: Ten hundreds make one thousand.
          solution: |
            [[b]] hundreds make [[100 * b]].

            $[[1000 * a]] + [[100 * b]] + [[10 * c]] = [[n]]$
    misconceptions:
    - name: writes the parts side by side
      answer: '[[10000 * a + 100 * b + 10 * c]]'
      feedback: A place holds just one digit. Change ten of the hundreds into one more thousand.
    - name: forgets to carry
      answer: '[[n - 1000]]'
      feedback: Ten of the hundreds make one more thousand. Remember to add it.
    - name: counts the groups instead of what is in them
      answer: '[[a + b + c]]'
      feedback: That counts the boxes, bags and packs. Count the [[things]] inside them.

- id: compare_whole_greatest
  name: Find the greatest number
  template:
    count: 10
    variables:
    - first in 1..7
    - second in 3..8
    - tail in 101..444
    - best = 10000 * first + 1000 * second + tail
    - lower in 0..second - 1
    - high_tail in 785..999
    - near = 10000 * first + 1000 * lower + high_tail
    - short in 8100..9899
    - other in best - tail + 10..best - tail + 99
    - shown in 4 different draws of list(best, near, short, other)
    task:
      observables:
      - parents: compare_whole
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            Which of these numbers is the greatest? Type it.

            - [[item(shown, 1) : grouped]]
            - [[item(shown, 2) : grouped]]
            - [[item(shown, 3) : grouped]]
            - [[item(shown, 4) : grouped]]
          key: '[[best : grouped]]'
          hint: Count the digits first. Then compare from the left.
          solution: |
            [[short]] has only four digits, so it is the smallest.

            [[near : grouped]] has fewer thousands than the other two.

            [[other : grouped]] has fewer hundreds than [[best : grouped]].

            So [[best : grouped]] is the greatest.
    misconceptions:
    - name: compares first digits without counting the digits
      answer: '[[short]]'
      feedback: It starts with a big digit, but it has only four digits. The others have five.
    - name: compares the last digits first
      answer: '[[near]]'
      feedback: Its last digits are big, but the thousands are worth more. Compare from the left.

- id: compare_whole_table
  name: Order the numbers in a table
  template:
    count: 10
    variables:
    - thing, counted from City, People | Video, Views | Museum, Visitors
    - first in 1..6
    - steps in 4 different draws of 100..9990 step 10
    - long = sorted(100000 * first + 20000 + steps)
    - short in 81000..98990 step 10
    - shown in 5 different draws of list(short, long)
    task:
      observables:
      - parents: compare_whole
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            What is the **second smallest** number in the table?

            | [[thing]] | [[counted]] |
            |---|---|
            | A | [[item(shown, 1) : grouped]] |
            | B | [[item(shown, 2) : grouped]] |
            | C | [[item(shown, 3) : grouped]] |
            | D | [[item(shown, 4) : grouped]] |
            | E | [[item(shown, 5) : grouped]] |
          key: '[[item(long, 1) : grouped]]'
          hint: Find the smallest number first. Do they all have the same number of digits?
          solution: |
            [[short : grouped]] has the fewest digits, so it is the smallest. Compare the others from the left.

            In order, they are:

            [[short : grouped]]
            **[[item(long, 1) : grouped]]**
            [[item(long, 2) : grouped]]
            [[item(long, 3) : grouped]]
            [[item(long, 4) : grouped]]
    misconceptions:
    - name: compares first digits without counting the digits
      answer: '[[item(long, 2)]]'
      feedback: 'Look again at [[short : grouped]]. It has only five digits, so it is the smallest.'
    - name: orders from the wrong end
      answer: '[[item(long, 3)]]'
      feedback: That is the second greatest. Start from the smallest.

- id: compare_whole_cards
  name: Make a number from digit cards
  template:
    count: 10
    variables:
    - drawn in 4 different draws of 1..9
    - up = sorted(drawn)
    - at in 2, 3
    - first = item(up, at)
    - a = item(up, 1)
    - b = item(up, 5 - at)
    - c = item(up, 4)
    - n = 10000 * first + 100 * a + 10 * b + c
    - cards in 5 different draws of list(0, drawn)
    task:
      observables:
      - parents: compare_whole
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            Use each of these digits once.

            **[[cards]]**

            Make the smallest number that is greater than [[10000 * first : grouped]].
          key: '[[n : grouped]]'
          hint: Choose the first digit. Then ask which of the other places is worth the most.
          solution: |
            The smallest first digit that works is [[first]].

            Put the others in order, smallest first: 0, [[a]], [[b]], [[c]].

            The number is [[n : grouped]].
    misconceptions:
    - name: puts zero last when making the smallest number
      answer: '[[10000 * first + 1000 * a + 100 * b + 10 * c]]'
      feedback: 0 is the smallest digit. The number is smaller if 0 comes second.
    - name: orders from the wrong end
      answer: '[[10000 * first + 1000 * c + 100 * b + 10 * a]]'
      feedback: Your first digit is right. After it, put the smallest digits in the places that are worth most.

- id: round_whole_line
  name: Round on a number line
  template:
    count: 10
    variables:
    - place, column from 100, hundred | 1000, thousand
    - low in place..8 * place step place
    - past in 0.11 * place..0.89 * place step place / 100
    - n = low + past
    - goes_up = past >= place / 2
    - rounded = low + goes_up * place
    conditions: ['past % (place / 10) != 0']
    task:
      observables:
      - parents: round_whole
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            Round [[n]] to the nearest [[column]].

            ```figure
            number line from [[low]] to [[low + place]] step [[place / 10]] labels [[place]]
            point [[n]] as [[n]]
            ```
          key: '[[rounded]]'
          hint: Find the middle of the line. Which side of it is the dot on?
          solution: |
            Halfway between [[low]] and [[low + place]] is [[low + place / 2]].

            [[n]] is [[if(goes_up, "more", "less")]] than that, so it rounds [[if(goes_up, "up", "down")]] to [[rounded]].
    misconceptions:
    - &rounds_down
      name: rounds down instead of up
      answer: '[[low]]'
      when: goes_up
      feedback: '[[n : grouped]] is past halfway, so it rounds up.'
    - &rounds_up
      name: rounds up instead of down
      answer: '[[low + place]]'
      when: not goes_up
      feedback: '[[n : grouped]] is below halfway, so it rounds down.'
    - &wrong_place
      name: rounds to the wrong place
      answer: '[[round(n / (place / 10)) * place / 10]]'
      feedback: 'You rounded to the nearest [[place / 10]]. The question asks for the nearest [[place : grouped]].'

- id: round_whole_large
  name: Round a large number
  template:
    count: 10
    variables:
    - place, column, next from 100, hundred, tens | 1000, thousand, hundreds | 10000, ten thousand, thousands
    - low in 20000..60 * max(place, 1500) step place
    - deciding in 5, 5, 2, 4, 8
    - rest in 1..place / 10 - 1
    - n = low + deciding * place / 10 + rest
    - goes_up = deciding >= 5
    - rounded = low + goes_up * place
    task:
      observables:
      - parents: round_whole
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: 'Round [[n : grouped]] to the nearest [[column]].'
          key: '[[rounded : grouped]]'
          hint: Find the [[column]]s digit. Then look at the digit just to its right.
          solution: |
            [[n : grouped]] is between [[low : grouped]] and [[low + place : grouped]].

            The [[next]] digit is [[deciding]], so round [[if(goes_up, "up", "down")]] to [[rounded : grouped]].
    misconceptions: [*rounds_down, *rounds_up, *wrong_place]

- id: round_whole_backwards
  name: What could the number have been?
  template:
    count: 10
    variables:
    - place, column from 10, ten | 100, hundred | 1000, thousand
    - k in 12..48
    - n = k * place
    - event from a match | a concert | a fair | a festival
    - end, top from smallest, 0 | greatest, 1
    - half = place / 2
    - answer = if(top, n + half - 1, n - half)
    conditions: ['k % 10 != 0']
    task:
      observables:
      - parents: round_whole
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            There are [[n : grouped]] people at [[event]], to the nearest [[column]].

            What is the **[[end]]** number of people there could be?
          key: '[[answer : grouped]]'
          hint: 'Draw a number line from [[n - place : grouped]] to [[n + place : grouped]]. Which numbers on it round to [[n : grouped]]?'
          solution: |
            [[n - half : grouped]] is halfway, so it rounds up to [[n : grouped]].

            [[n + half : grouped]] is halfway too, so it rounds up to [[n + place : grouped]].

            There could be from [[n - half : grouped]] to [[n + half - 1 : grouped]] people. The [[end]] is [[answer : grouped]].
    misconceptions:
    - name: thinks that halfway rounds down
      answer: '[[answer + 1]]'
      feedback: 'Very close. [[if(top, n + half, n - half) : grouped]] is exactly halfway, and halfway rounds up.'
    - name: goes a whole step instead of halfway
      answer: '[[if(top, n + place - 1, n - place)]]'
      feedback: 'Try rounding your answer. It does not give [[n : grouped]]. Go only as far as halfway.'
