# First decimals: reading, comparing and rounding them, and powers of ten.
proficiencies:
- id: tenths_hundredths
  name: Write tenths and hundredths as decimals
  stage: 4
  part_of: fractions
  standard: 4.NF.C.6
  usually_requires: [place_value, equivalent_fractions]
  claims: {yes: Can write tenths and hundredths as decimals.}
  lesson: |
    The first place after the decimal point is **tenths**. The second is **hundredths**.

    ```figure
    fraction grid 37/100
    rows 10
    ```

    Ten hundredths make one tenth. So 37 hundredths is 3 tenths and 7 hundredths: $\frac{37}{100} = 0.37$.

    A zero holds an empty place: $\frac{7}{100} = 0.07$, but $\frac{7}{10} = 0.7$.
- id: compare_decimals
  name: Compare decimals
  stage: 4
  part_of: fractions
  standard: 4.NF.C.7
  usually_requires: [tenths_hundredths, compare_whole]
  claims: {yes: Can compare decimals that have one or two decimal places.}
  lesson: |
    Compare the ones first, then the tenths, then the hundredths. A longer decimal is not always greater.

    Which is greater, 0.6 or 0.48? Write 0.6 as 0.60, so that both have two places.

    ```figure
    number line from 0 to 1 step 0.1 labels 0.5
    point 0.48 as 0.48
    point 0.6 as 0.6
    ```

    60 hundredths is more than 48 hundredths, so $0.6 > 0.48$.
- id: decimal_place_value
  name: Use place value to thousandths
  stage: 5
  part_of: fractions
  standard: 5.NBT.A.3
  usually_requires: tenths_hundredths
  claims: {yes: Can read and write decimals that have up to three decimal places.}
  lesson: |
    Each place is worth one tenth of the place on its left. Here is 4.205.

    | Place | Digit | Value |
    |---|---|---|
    | ones | 4 | 4 |
    | tenths | 2 | 0.2 |
    | hundredths | 0 | 0 |
    | thousandths | 5 | 0.005 |

    So $4.205 = 4 + \frac{2}{10} + \frac{5}{1000}$. The zero keeps the 5 in its place.
- id: round_decimals
  name: Round decimals
  stage: 5
  part_of: fractions
  standard: 5.NBT.A.4
  usually_requires: [decimal_place_value, round_whole]
  claims: {yes: 'Can round a decimal to the nearest whole number, tenth or hundredth.'}
  lesson: |
    Round 3.47 to one decimal place (the nearest tenth). It is between 3.4 and 3.5.

    ```figure
    number line from 3.4 to 3.5 step 0.01 labels 0.05
    point 3.47 as 3.47
    ```

    It is nearer to 3.5, so it rounds to **3.5**.

    Look at the digit just after the place you want. If it is 5 or more, round up. If not, round down.
- id: powers_of_ten
  name: Multiply and divide by 10, 100 and 1000
  stage: 5
  part_of: fractions
  standard: 5.NBT.A.2
  usually_requires: decimal_place_value
  claims: {yes: Can multiply and divide decimals by powers of ten.}
  lesson: |
    When you multiply by 10, each digit moves one place **left**. When you divide by 10, it moves one place **right**.

    For 100 it moves two places. For 1000 it moves three. Fill empty places with zeros.

    $$3.4 \times 100 = 340$$

    $$3.4 \div 100 = 0.034$$

    $10^2$ means $10 \times 10$, which is 100. In the same way, $10^3$ is 1000.

task_models:
- id: tenths_hundredths_shaded
  name: Write shaded tenths as a decimal
  template:
    count: 10
    variables: ['shape from bar | circle', 'a in 1..9']
    task:
      observables:
      - parents: tenths_hundredths
        difficulty: easy
        question:
          type: number
          prompt: |
            The [[shape]] is one whole. How much is shaded? Give a decimal.

            ```figure
            fraction [[if(shape = "bar", "bar", "pie")]] [[a]]/10
            ```
          key: '[[a/10 : decimal]]'
          form: decimal
          hint: Count all the parts, and then the shaded parts. Which decimal place is for parts of this size?
          solution: |
            There are 10 equal parts, so each is one tenth. Tenths go just after the decimal point.

            $$\frac{[[a]]}{10} = [[a/10 : decimal]]$$
    misconceptions:
    - &mixes_places
      name: mixes up tenths and hundredths
      answer: '[[a/100 : decimal]]'
      feedback: Tenths are the first place after the point. Hundredths are the second.
    - &bar_as_point
      name: reads the fraction bar as a decimal point
      answer: '[[a]].10'
      feedback: The point does not go between the top and bottom numbers. It goes between the wholes and the tenths.

- id: tenths_hundredths_write
  name: Write hundredths as a decimal
  template:
    count: 10
    variables: ['w in 0, 0, 1, 2, 3, 5, 8', 'a in 1..9']
    task:
      observables:
      - parents: tenths_hundredths
        difficulty: medium
        question:
          type: number
          prompt: 'Write $[[if(w > 0, w, "")]]\frac{[[a]]}{100}$ as a decimal.'
          key: '[[w + a/100 : decimal]]'
          hint: How many ones are there? How many tenths? How many hundredths?
          solution: |
            | Ones | Tenths | Hundredths |
            |---|---|---|
            | [[w]] | 0 | [[a]] |

            A zero holds the tenths place. The decimal is [[w + a/100 : decimal]].
    misconceptions:
    - {<<: *mixes_places, answer: '[[w + a/10 : decimal]]'}
    - name: writes a zero for each zero in the denominator
      answer: '[[w + a/1000 : decimal]]'
      feedback: Hundredths need only two places after the point. The third place is thousandths.

- id: tenths_hundredths_line
  name: Read hundredths on a number line
  template:
    count: 10
    variables: ['w in 0..2', 't in 1..8', 'h in 2..8', 'start = w + t/10', 'x = start + h/100']
    task:
      observables:
      - parents: tenths_hundredths
        difficulty: medium
        question:
          type: number
          prompt: |
            What decimal is at A?

            ```figure
            number line from [[start : decimal]] to [[start + 0.1 : decimal]] step 0.01 labels 0.1
            point [[x : decimal]] as A
            ```
          key: '[[x : decimal]]'
          form: decimal
          hint: One tenth is cut into 10 equal steps. How big is each step?
          solution: |
            Each step is one hundredth. Start at [[start : 2dp]] and count on [[h]] [[plural(h, "hundredth", "hundredths")]].

            A is at [[x : decimal]].
    misconceptions:
    - name: mixes up tenths and hundredths
      answer: '[[start + h/10 : decimal]]'
      feedback: The whole line is only one tenth long. Each small step is one hundredth.
    - name: counts the marks instead of the steps
      answer: '[[x + 0.01 : decimal]]'
      feedback: 'Count the steps from [[start : decimal]]. Do not count the mark where you start.'

- id: tenths_hundredths_join
  name: Put tenths and hundredths together
  template:
    count: 10
    variables: ['t in 1..7', 'h in 11..49', 'x = t/10 + h/100']
    conditions: ['x < 1', 'h % 10 != 0']
    task:
      observables:
      - parents: tenths_hundredths
        difficulty: hard
        question:
          type: number
          prompt: 'Work out $\frac{[[t]]}{10} + \frac{[[h]]}{100}$. Give a decimal.'
          key: '[[x : decimal]]'
          form: decimal
          hint: Change the tenths into hundredths first.
          solution: |
            $\frac{[[t]]}{10}$ is the same as $\frac{[[10*t]]}{100}$.

            $$\frac{[[10*t]]}{100} + \frac{[[h]]}{100} = \frac{[[100*x]]}{100} = [[x : decimal]]$$
    misconceptions:
    - name: mixes up tenths and hundredths
      answer: '[[(t + h)/100 : decimal]]'
      feedback: Tenths are bigger than hundredths. Each tenth is 10 hundredths.
    - name: writes the numerators side by side
      answer: 0.[[t]][[h]]
      feedback: '[[h]] hundredths has some tenths in it. Change everything to hundredths, then add.'

- id: compare_decimals_greatest
  name: Pick the greatest decimal
  template:
    count: 10
    variables:
    - t in 3..7
    - h in 0, 0, 0, 1, 2, 3
    - u in 4..9
    - z in t + 1..9
    - best = t/10 + h/100
    - long = (t - 1)/10 + u/100
    - short = if(h = 0, t - 2, t) / 10
    task:
      observables:
      - parents: compare_decimals
        difficulty: easy
        question:
          type: choice
          prompt: Which number is the **greatest**?
          options: ['[[best : decimal]]', '[[long : decimal]]', '[[short : decimal]]', '[[z/100 : decimal]]']
          key: '[[best : decimal]]'
          hint: Look at the tenths first. Look at the hundredths only if the tenths are the same.
          solution: |
            Write them all with two places, and put them in order.

            [[sorted(list(best, long, short, z/100)) : 2dp]]

            The greatest is [[best : decimal]].
    misconceptions:
    - name: thinks a longer decimal is greater
      answer: '[[long : decimal]]'
      when: h = 0
      feedback: More digits do not always make a number greater. Compare the tenths first.
    - name: thinks a shorter decimal is greater
      answer: '[[short : decimal]]'
      when: h > 0
      feedback: '[[short : decimal]] is the same as [[short : 2dp]]. Another number has the same tenths, and some hundredths too.'
    - name: ignores a zero that holds a place
      answer: '[[z/100 : decimal]]'
      feedback: The zero after the point means no tenths. That number is only [[z]] hundredths.

- id: compare_decimals_story
  name: Pick the smallest measurement
  template:
    count: 10
    variables:
    - things, word, unit from parcels, lightest, kg | ropes, shortest, m | walks, shortest, km | melons, lightest, kg
    - w in 1..3
    - t in 0..6
    - h in 4..9
    - u in 1..3
    - best = w + t/10 + h/100
    - short = w + (t + 1)/10
    - long = w + (t + 2)/10 + u/100
    - next = w + 1 + u/100 + 0.01
    task:
      observables:
      - parents: compare_decimals
        difficulty: medium
        question:
          type: choice
          prompt: Four [[things]] are measured. Which is the **[[word]]**?
          key: '[[best : decimal]] [[unit]]'
          hint: Compare the ones first, and then the tenths.
          solution: |
            Write them all with two places, and put them in order.

            [[list(best, short, long, next) : 2dp]]

            The [[word]] is [[best : decimal]] [[unit]].
    misconceptions:
    - name: thinks a longer decimal is greater
      answer: '[[short : decimal]] [[unit]]'
      feedback: Fewer digits do not always make a number smaller. Compare the tenths.
    - name: compares the last digits first
      answer: '[[long : decimal]] [[unit]]'
      feedback: Start from the left. Tenths are worth more than hundredths.
    - name: ignores the whole number
      answer: '[[next : decimal]] [[unit]]'
      feedback: Look before the point first. That number has the most ones.

- id: compare_decimals_nearest
  name: Find the next hundredth
  template:
    count: 10
    variables:
    - word, side, way from greatest, less, -1 | smallest, more, 1
    - w in 0..6
    - t in 2..8
    - x = w + t/10
    task:
      observables:
      - parents: compare_decimals
        difficulty: hard
        question:
          type: number
          prompt: >
            My number has two digits after the point. It is **[[side]]** than [[x : decimal]].
            What is the **[[word]]** it can be?
          key: '[[x + way/100 : decimal]]'
          form: decimal
          hint: 'Write [[x : decimal]] with two digits after the point. Then count in hundredths.'
          solution: |
            [[x : decimal]] is the same as [[x : 2dp]].

            One hundredth [[side]] than that is [[x + way/100 : decimal]].
    misconceptions:
    - name: counts in tenths instead of hundredths
      answer: '[[x + way/10 : decimal]]'
      feedback: 'There are numbers between [[x : decimal]] and [[x + way/10 : decimal]]. Count in hundredths to get closer.'
    - name: mixes up tenths and hundredths
      answer: '[[w + (t + way)/100 : decimal]]'
      feedback: '[[x : decimal]] is the same as [[x : 2dp]], not [[w + t/100 : decimal]].'

- id: decimal_place_value_digit
  name: Find the digit in a place
  template:
    count: 10
    variables:
    - place, whole, p from tenths, tens, 1 | hundredths, hundreds, 2 | thousandths, thousands, 3
    - ds in 6 different draws of 1..9
    - n = sum(ds * list(100000, 10000, 1000, 100, 10, 1))
    task:
      observables:
      - parents: decimal_place_value
        difficulty: easy
        question:
          type: number
          prompt: 'Which digit is in the **[[place]]** place of [[n/1000 : decimal]]?'
          key: '[[item(ds, 3 + p)]]'
          form: whole_number
          hint: Start at the decimal point and go right. Name each place as you go.
          solution: |
            The places after the point are:

            - tenths: [[item(ds, 4)]]
            - hundredths: [[item(ds, 5)]]
            - thousandths: [[item(ds, 6)]]

            So the digit is [[item(ds, 3 + p)]].
    misconceptions:
    - name: mixes up places before and after the point
      answer: '[[item(ds, 3 - p)]]'
      when: p < 3
      feedback: That digit is in the [[whole]] place. The [[place]] come after the point.
    - name: thinks there is a ones place after the point
      answer: '[[item(ds, 4 + p)]]'
      when: p < 3
      feedback: The very first place after the point is tenths. Next come hundredths.
    - name: mixes up hundredths and thousandths
      answer: '[[item(ds, 5)]]'
      when: p = 3
      feedback: That digit is in the hundredths place. Thousandths are one place further right.

- id: decimal_place_value_build
  name: Build a decimal from its parts
  template:
    count: 10
    variables: ['w in 1..29', 'size in 10, 100', 'a in 1..9', 'b in 1..9', 'x = w + a/size + b/1000']
    task:
      observables:
      - parents: decimal_place_value
        difficulty: medium
        question:
          type: number
          prompt: 'Write $[[w]] + \frac{[[a]]}{[[size]]} + \frac{[[b]]}{1000}$ as a decimal.'
          key: '[[x : decimal]]'
          hint: The places after the point are tenths, hundredths and thousandths. Is one of them empty?
          solution: |
            There are no [[if(size = 10, "hundredths", "tenths")]], so a zero holds that place.

            $[[w]] + [[a/size : decimal]] + [[b/1000 : decimal]] = [[x : decimal]]$
    misconceptions:
    - name: leaves out a zero that holds a place
      answer: '[[w + a/10 + b/100 : decimal]]'
      feedback: Thousandths go in the third place after the point. Put a zero in the empty place.

- id: decimal_place_value_count
  name: Count the small parts in a decimal
  template:
    count: 10
    variables:
    - place, size, n from thousandths, 1000, three | hundredths, 100, two
    - a in 11..59
    - x = a * 10 / size
    conditions: ['a % 10 != 0']
    task:
      observables:
      - parents: decimal_place_value
        difficulty: hard
        question:
          type: number
          prompt: |
            What number goes in the box?

            $$[[x : decimal]] = \frac{\square}{[[size]]}$$
          key: '[[10*a]]'
          form: whole_number
          hint: '[[place : capital]] need [[n]] decimal places. How can you write [[x : decimal]] with [[n]]?'
          solution: |
            [[x : decimal]] is the same as [[x : decimal]]0, which is [[10*a]] [[place]].

            $$[[x : decimal]] = \frac{[[10*a]]}{[[size]]}$$
    misconceptions:
    - name: copies the digits without their place value
      answer: '[[a]]'
      feedback: '[[a]] [[place]] is only [[a/size : decimal]]. Look at which place the last digit is in.'

- id: round_decimals_whole
  name: Round to the nearest whole number
  template:
    count: 10
    variables: ['t in 2, 3, 4, 7, 5, 6, 8', 'w in 2..29', 'x = w + t/10']
    task:
      observables:
      - parents: round_decimals
        difficulty: easy
        question:
          type: number
          prompt: 'Round [[x : decimal]] to the nearest whole number.'
          key: '[[round(x)]]'
          form: whole_number
          hint: Which two whole numbers is it between? Look at the tenths to choose.
          solution: |
            ```figure
            number line from [[w]] to [[w + 1]] step 0.1 labels 0.5
            point [[x : decimal]]
            ```

            The tenths digit is [[t]], which is [[if(t < 5, "less than 5", "5 or more")]]. So round [[if(t < 5, "down", "up")]] to [[round(x)]].
    misconceptions:
    - &cuts_off
      name: rounds down instead of up
      answer: '[[w]]'
      when: t >= 5
      feedback: Look at the next digit before you drop it. If it is 5 or more, round up.
    - &rounds_up
      name: rounds up instead of down
      answer: '[[w + 1]]'
      when: t < 5
      feedback: Look at the next digit. If it is less than 5, round down.
    - name: takes one off when rounding down
      answer: '[[w - 1]]'
      when: t < 5
      feedback: When you round down, the ones digit stays the same.

- id: round_decimals_places
  name: Round to one or two decimal places
  template:
    count: 10
    variables:
    - place, p from tenth, 1 | hundredth, 2
    - n in 1001..9999
    - x = n / 1000
    - unit = 1 / 10^p
    - low = floor(x / unit) * unit
    - next = digit(n, 100 * unit)
    - near = round(x, p)
    conditions: ['n % 10 != 0', 'low / unit % 10 != 0', 'low / unit % 10 != 9']
    task:
      observables:
      - parents: round_decimals
        difficulty: medium
        question:
          type: number
          prompt: 'Round [[x : decimal]] to [[p]] decimal [[plural(p, "place", "places")]].'
          key: '[[near : decimal]]'
          hint: Find the [[place]]s digit. Then look at the digit just after it.
          solution: |
            [[x : decimal]] is between [[low : decimal]] and [[low + unit : decimal]].

            The digit after the [[place]]s is [[next]], so round [[if(next < 5, "down", "up")]] to [[near : decimal]].
    misconceptions:
    - {<<: *cuts_off, answer: '[[low : decimal]]', when: next >= 5}
    - {<<: *rounds_up, answer: '[[low + unit : decimal]]', when: next < 5}
    - name: rounds to the wrong place
      answer: '[[round(x, 3 - p) : decimal]]'
      feedback: Keep exactly [[p]] [[plural(p, "digit", "digits")]] after the point.

- id: round_decimals_backwards
  name: Find what a number was before rounding
  template:
    count: 10
    variables: ['word, gap from smallest, -5 | greatest, 4', 'w in 1..9', 't in 2..8', 'x = w + t/10']
    task:
      observables:
      - parents: round_decimals
        difficulty: hard
        question:
          type: number
          prompt: >
            My number has two digits after the point. Rounded to the nearest tenth, it is [[x : decimal]].
            What is the **[[word]]** it can be?
          key: '[[x + gap/100 : decimal]]'
          form: decimal
          hint: 'Draw a number line from [[x - 0.1 : decimal]] to [[x + 0.1 : decimal]]. Mark the halfway points.'
          solution: |
            The halfway points are [[x - 0.05 : decimal]] and [[x + 0.05 : decimal]]. A halfway number rounds up.

            So the numbers from [[x - 0.05 : decimal]] to [[x + 0.04 : decimal]] round to [[x : decimal]]. The [[word]] is [[x + gap/100 : decimal]].
    misconceptions:
    - name: thinks that halfway rounds down
      answer: '[[x + (gap + 1)/100 : decimal]]'
      feedback: Very close. A number that is exactly halfway rounds up.
    - name: forgets the numbers that round up
      answer: '[[x + 0.01 : decimal]]'
      when: gap < 0
      feedback: 'Some numbers below [[x : decimal]] round up to it.'
    - name: goes a whole step instead of halfway
      answer: '[[x + 0.09 : decimal]]'
      when: gap > 0
      feedback: 'That number rounds up to [[x + 0.1 : decimal]].'

- id: powers_of_ten_multiply
  name: Multiply by 10, 100 or 1000
  template:
    count: 10
    variables: ['p in 1..3', 'n in 101..999', 'x = n / 100', 'k = 10^p']
    conditions: ['n % 10 != 0']
    task:
      observables:
      - parents: powers_of_ten
        difficulty: easy
        question:
          type: number
          prompt: 'Work out $[[x : decimal]] \times [[k]]$.'
          key: '[[x*k : decimal]]'
          hint: Will the number get bigger or smaller? How many places does each digit move?
          solution: |
            Each digit moves [[p]] [[plural(p, "place", "places")]] to the left.

            $$[[x : decimal]] \times [[k]] = [[x*k : decimal]]$$
    misconceptions:
    - name: puts zeros on the end of a decimal
      answer: '[[x : decimal]][[if(p = 1, "0", if(p = 2, "00", "000"))]]'
      feedback: Zeros on the end of a decimal do not change its value. The digits must move.
    - name: moves the digits the wrong way
      answer: '[[x/k : decimal]]'
      feedback: Multiplying by [[k]] makes this number bigger. Move the digits to the left.
    - &wrong_places
      name: moves the digits the wrong number of places
      answer: '[[x*k*if(p = 3, 0.1, 10) : decimal]]'
      feedback: Move the digits one place for each zero in [[k]].

- id: powers_of_ten_divide
  name: Divide by 10, 100 or 1000
  template:
    count: 10
    variables: ['p in 1..3', 'n in 11..99', 'x = n / if(p = 3, 1, 10)', 'k = 10^p']
    conditions: ['n % 10 != 0']
    task:
      observables:
      - parents: powers_of_ten
        difficulty: medium
        question:
          type: number
          prompt: 'Work out $[[x : decimal]] \div [[k]]$.'
          key: '[[x/k : decimal]]'
          form: decimal
          hint: Will the number get bigger or smaller? Fill any empty places with zeros.
          solution: |
            Each digit moves [[p]] [[plural(p, "place", "places")]] to the right.

            $$[[x : decimal]] \div [[k]] = [[x/k : decimal]]$$
    misconceptions:
    - name: moves the digits the wrong way
      answer: '[[x*k : decimal]]'
      feedback: Dividing by [[k]] makes this number smaller. Move the digits to the right.
    - {<<: *wrong_places, answer: '[[x/k*if(p = 1, 0.1, 10) : decimal]]'}

- id: powers_of_ten_backwards
  name: Undo a power of ten
  template:
    count: 10
    variables:
    - verb, undo, way, p from multiply, divide, -1, 2 | multiply, divide, -1, 3 | divide, multiply, 1, 2 | divide, multiply, 1, 3
    - n in 12..98
    - k = 10^p
    - result = if(way < 0, n, n / 10)
    - x = if(way < 0, result / k, result * k)
    conditions: ['n % 10 != 0']
    task:
      observables:
      - parents: powers_of_ten
        difficulty: hard
        question:
          type: number
          prompt: 'I think of a number. I [[verb]] it by $10^[[p]]$ and get [[result : decimal]]. What is my number?'
          key: '[[x : decimal]]'
          hint: Write $10^[[p]]$ as an ordinary number. Then undo what I did.
          solution: |
            $10^[[p]] = [[k]]$. To undo it, [[undo]] [[result : decimal]] by [[k]].

            Each digit moves [[p]] places to the [[if(way < 0, "right", "left")]]. My number is [[x : decimal]].
    misconceptions:
    - name: repeats the operation instead of undoing it
      answer: '[[result * result / x : decimal]]'
      feedback: '[[result : decimal]] is where I finish. To get back to the start, [[undo]].'
    - name: multiplies the base by the index
      answer: '[[if(way < 0, result / (10*p), result * 10*p) : decimal]]'
      when: way > 0 or p = 2
      feedback: $10^[[p]]$ is not $10 \times [[p]]$. It is [[p]] tens multiplied together.
    - {<<: *wrong_places, answer: '[[if(way < 0, x * 10, x / 10) : decimal]]'}
