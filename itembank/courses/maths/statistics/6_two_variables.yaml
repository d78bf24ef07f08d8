# Data with two variables: scatter graphs, lines of best fit and two-way tables.
proficiencies:
- id: scatter_graphs
  name: Read a scatter graph
  stage: 8
  part_of: statistics
  standard: 8.SP.A.1
  usually_requires: [coordinates]
  claims: {yes: 'Can read a scatter graph, describe its correlation and spot an outlier.'}
  lesson: |
    Each dot shows two facts about one person or thing.

    ```figure
    scatter plot
    points (1, 2) (2, 4) (3, 3) (4, 5) (5, 6) (6, 8) (7, 7) (9, 9)
    point (8, 2) as A
    x from 0 to 10
    y from 0 to 10 labels 2
    x title Hours of practice
    y title Score
    ```

    - **Positive correlation:** the dots rise to the right, as here.
    - **Negative correlation:** the dots fall to the right.
    - **No correlation:** they neither rise nor fall.

    An **outlier** is far from the pattern. Pupil A practised for 8 hours, but scored only 2.

- id: lines_of_best_fit
  name: Use a line of best fit
  stage: 8
  part_of: statistics
  standard: 8.SP.A.3
  usually_requires: [scatter_graphs, line_equations]
  claims: {yes: Can use a line of best fit to make estimates and find a rate of change.}
  lesson: |
    A **line of best fit** is a straight line that follows the trend of the dots.

    ```figure
    scatter plot
    points (1, 20) (2, 15) (3, 20) (4, 35) (5, 40) (6, 35) (7, 40) (8, 55)
    line (0, 10) (8, 50)
    x from 0 to 8
    y from 0 to 60 step 5 labels 10
    x title Age of plant (weeks)
    y title Height (cm)
    ```

    To estimate, read from the line, not from a dot. At 4 weeks, it gives 30 cm.

    The line starts at 10 cm and rises 40 cm in 8 weeks. Its **slope** is $40 \div 8 = 5$, so the plants grow about 5 cm a week.

    Its equation is $y = 5x + 10$.

- id: two_way_tables
  name: Use a two-way table
  stage: 8
  part_of: statistics
  standard: 8.SP.A.4
  usually_requires: [frequency_tables, meaning_of_percent]
  claims: {yes: Can complete a two-way table and find percentages within its groups.}
  lesson: |
    A two-way table sorts people in two ways at once. Each row and each column adds up to its total.

    | Age | Walk | Bus | Total |
    |---|---|---|---|
    | Child | 15 | 5 | 20 |
    | Adult | 12 | 18 | 30 |
    | Total | 27 | 23 | 50 |

    To compare the groups, use each group's own total.

    Of the children, $\frac{15}{20} = 75\%$ walk. Of the adults, $\frac{12}{30} = 40\%$ walk.

    So these children are more likely to walk than the adults.

task_models:
- id: scatter_graphs_read
  name: Read one dot
  template:
    count: 10
    variables:
    - first, second from maths, science | reading, spelling | history, geography
    - xs = sequence(2, 1, 8)
    - noise in 8 draws of -2, -1, 1
    - ys = xs + noise
    - k in 3..8
    conditions: ['count(ys, k) = 1', 'min(ys) > 0']
    task:
      observables:
      - parents: scatter_graphs
        difficulty: easy
        question:
          type: number
          prompt: |
            Each dot is one pupil. One pupil scored [[k]] in [[first]]. What did that pupil score in [[second]]?

            ```figure
            scatter plot
            points [[pairs(xs, ys)]]
            x from 0 to 10
            y from 0 to 10
            x title [[first : capital]] score
            y title [[second : capital]] score
            ```
          key: '[[item(ys, k - 1)]]'
          form: whole_number
          hint: Which axis shows [[first]]? Start there.
          solution: Find [[k]] on the [[first]] axis, along the bottom. Go up to the dot, then across to the [[second]] axis. It shows [[item(ys, k - 1)]].
    misconceptions:
    - name: swaps x and y
      answer: '[[item(xs, position(ys, k))]]'
      feedback: You found the pupil who scored [[k]] in [[second]]. Start on the bottom axis.
    - name: reads back the value that was given
      answer: '[[k]]'
      feedback: That is the [[first]] score. Read the [[second]] score on the axis at the side.

- id: scatter_graphs_correlation
  name: Name the correlation
  template:
    count: 10
    variables:
    - word, way from Positive, 1 | Negative, -1 | No, 0
    - xs = sequence(1, 1, 9)
    - noise in 9 draws of -1..1
    - cloud in list(5, 9, 3, 7, 2, 10, 3, 8, 5), list(8, 3, 6, 10, 2, 5, 9, 3, 7)
    - ys = noise + if(way = 0, cloud, 6 + way*(xs - 5))
    task:
      observables:
      - parents: scatter_graphs
        difficulty: medium
        question:
          type: choice
          prompt: |
            Each dot shows one player's scores in two games. What correlation does the graph show?

            ```figure
            scatter plot
            points [[pairs(xs, ys)]]
            x from 0 to 10
            y from 0 to 12 labels 2
            x title Score in game A
            y title Score in game B
            ```
          options:
          - Positive correlation
          - Negative correlation
          - No correlation
          key: '[[word]] correlation'
          shuffle: no
          hint: Look at all the dots from left to right. What happens to their height?
          solution: As the score in game A goes up, the score in game B [[if(way > 0, "tends to go up too. This is positive", if(way < 0, "tends to go down. This is negative", "does not tend to go up or down. There is no"))]] correlation.
    misconceptions:
    - name: swaps positive and negative correlation
      answer: '[[if(way > 0, "Negative", "Positive")]] correlation'
      when: way != 0
      feedback: Read from left to right. Rising dots show positive correlation, and falling dots show negative.
    - name: expects the dots to lie exactly on a line
      answer: No correlation
      when: way != 0
      feedback: The dots need not be exactly on a line. Look at the overall trend.
    - name: takes negative correlation to mean no pattern
      answer: Negative correlation
      when: way = 0
      feedback: Negative correlation means that the dots fall from left to right. These do not.
    - name: sees a trend in a few of the dots
      answer: Positive correlation
      when: way = 0
      feedback: A few dots may rise, but look at all of them together.

- id: scatter_graphs_outlier
  name: Find the outlier
  template:
    count: 10
    variables:
    - across, up, way from Hours of practice, Score, 1 | Weeks of growth, Height (cm), 1 | Hours of practice, Mistakes, -1 | Hours burning, Height of candle (cm), -1
    - k, odd from 1, 8 | 2, 8 | 2, 9 | 3, 9 | 7, 2 | 7, 3 | 8, 3 | 8, 4
    - xs = sequence(1, 1, 9)
    - noise in 9 draws of 1, 2
    - rising = (xs + noise) * (abs(xs - k) > 0) + odd * (abs(xs - k) < 1)
    - ys = if(way > 0, rising, 13 - rising)
    - y = item(ys, k)
    conditions: ['count(ys, max(ys)) = 1', 'y < max(ys)', 'y > min(ys)']
    task:
      observables:
      - parents: scatter_graphs
        difficulty: hard
        question:
          type: expression
          prompt: |
            One dot is an outlier. Give its coordinates, in brackets.

            ```figure
            scatter plot
            points [[pairs(xs, ys)]]
            x from 0 to 10
            y from 0 to 12 labels 2
            x title [[across]]
            y title [[up]]
            ```
          key: ([[k]], [[y]])
          hint: Picture a straight line through most of the dots. Which dot is far from it?
          solution: |
            Most of the dots [[if(way > 0, "rise", "fall")]] from left to right, close to a line.

            The dot at ([[k]], [[y]]) is far [[if((5 - k)*way > 0, "above", "below")]] that line. It is the outlier.
    misconceptions:
    - name: takes the highest dot for the outlier
      answer: ([[position(ys, max(ys))]], [[max(ys)]])
      feedback: That dot is the highest, but it fits the pattern. Look for one that does not.
    - name: swaps x and y
      answer: ([[y]], [[k]])
      feedback: You found the right dot. Write the number across first, then the number up.

- id: lines_of_best_fit_estimate
  name: Estimate from the line
  template:
    count: 10
    variables:
    - >-
      across; up; ask; after; step; way from
      Age of plant (weeks); Height (cm); the height of a plant that is; weeks old; 5; 1 |
      Hours of sunshine; Ice creams sold; how many ice creams are sold on a day with; hours of sunshine; 10; 1 |
      Age of bike (years); Price (€); the price of a bike that is; years old; 50; -1
    - rise, start from 1, 1 | 0.5, 2 | 0.5, 3 | 0.5, 4 | 0.5, 5
    - m = way * rise * step
    - c = step * if(way > 0, start, 12 - start)
    - xs = sequence(1, 1, 9)
    - flip = if(start % 2, 1, -1)
    - ys = c + m*xs + flip * step * list(1, -1, -1, 1, 0, 1, -1, -1, 1)
    - k in 2..8 step 2
    task:
      observables:
      - parents: lines_of_best_fit
        difficulty: easy
        question:
          type: number
          prompt: |
            Use the line of best fit to estimate [[ask]] [[k]] [[after]].

            ```figure
            scatter plot
            points [[pairs(xs, ys)]]
            line (0, [[c]]) (10, [[c + 10*m]])
            x from 0 to 10
            y from 0 to [[12*step]] step [[step]] labels [[2*step]]
            x title [[across]]
            y title [[up]]
            ```
          key: '[[if(step = 50, "€", "")]][[c + m*k]][[if(step = 5, " cm", "")]]'
          tolerance: '[[step/5]]'
          hint: Start at [[k]] on the bottom axis. Go up to the line.
          solution: |
            Go up from [[k]] to the line, then across to the axis at the side. Each step there is [[step]].

            The line gives [[c + m*k]].
    misconceptions:
    - name: reads a dot instead of the line
      answer: '[[item(ys, k)]]'
      feedback: That is just one dot. The line shows the trend of all the dots, so read from the line.

- id: lines_of_best_fit_equation
  name: Estimate from the line's equation
  template:
    count: 10
    variables:
    - >-
      y; x; ask; after; m_least; c_least; way from
      a plant's height in cm; its age in weeks; the height of a plant that is; weeks old; 2; 5; 1 |
      the number of ice creams sold; the hours of sunshine; how many ice creams are sold on a day with; hours of sunshine; 6; 15; 1 |
      a bike's price in euros; its age in years; the price of a bike that is; years old; 15; 250; -1
    - size in if(way > 0, sequence(m_least, 1, 4), sequence(m_least, 5, 3))
    - m = way * size
    - c in if(way > 0, sequence(c_least, 5, 3), sequence(c_least, 50, 3))
    - k in 3..8
    task:
      observables:
      - parents: lines_of_best_fit
        difficulty: medium
        question:
          type: number
          prompt: |
            A line of best fit has the equation $y = [[m]]x + [[c]]$. Here $y$ is [[y]], and $x$ is [[x]].

            Estimate [[ask]] [[k]] [[after]].
          key: '[[if(way < 0, "€", "")]][[m*k + c]][[if(m_least = 2, " cm", "")]]'
          form: whole_number
          hint: Which letter is [[k]]? Put it into the equation.
          solution: |
            Put $x = [[k]]$ into the equation.

            $y = [[m]] \times [[k]] + [[c]] = [[m*k + c]]$
    misconceptions:
    - name: leaves out the fixed amount
      answer: '[[m*k]]'
      feedback: Now add [[c]], the value of $y$ when $x$ is 0.
    - name: swaps the slope and the intercept
      answer: '[[c*k + m]]'
      feedback: The number next to $x$ is the one that multiplies it.
    - name: ignores a minus sign
      answer: '[[c - m*k]]'
      when: way < 0
      feedback: The slope is negative, so the price goes down each year.

- id: lines_of_best_fit_slope
  name: Find the rate of change
  template:
    count: 10
    variables:
    - >-
      across; up; ask; step; way from
      Age of plant (weeks); Height (cm); how many cm do the plants grow each week; 5; 1 |
      Hours of sunshine; Ice creams sold; how many more ice creams are sold for each extra hour of sunshine; 10; 1 |
      Age of bike (years); Price (€); by how many euros does the price fall each year; 50; -1
    - rise in 0.4, 0.6, 0.8
    - start in 2, 3
    - m = way * rise * step
    - c = step * if(way > 0, start, 12 - start)
    - xs = sequence(1, 1, 9)
    - flip = if(start % 2, 1, -1)
    - ys = c + m*xs + flip * step * list(1, -1, -1, 1, 0, 1, -1, -1, 1)
    - end = c + 10*m
    task:
      observables:
      - parents: lines_of_best_fit
        difficulty: hard
        question:
          type: number
          prompt: |
            Use the line of best fit. On average, [[ask]]?

            ```figure
            scatter plot
            points [[pairs(xs, ys)]]
            line (0, [[c]]) (10, [[end]])
            x from 0 to 10
            y from 0 to [[12*step]] step [[step]] labels [[2*step]]
            x title [[across]]
            y title [[up]]
            ```
          key: '[[if(step = 50, "€", "")]][[abs(m)]][[if(step = 5, " cm", "")]]'
          also_right: ['[[m]]']
          tolerance: '[[step/50 : decimal]]'
          hint: Read both ends of the line. Share the change among the steps across.
          solution: |
            The line goes from $(0, [[c]])$ to $(10, [[end]])$.

            It [[if(way > 0, "rises", "falls")]] by $[[max(c, end)]] - [[min(c, end)]] = [[abs(10*m)]]$ in 10 steps across.

            $[[abs(10*m)]] \div 10 = [[abs(m)]]$
    misconceptions:
    - name: divides y by x at one point
      answer: '[[end/10 : decimal]]'
      feedback: The line does not start at 0. Find the change in height between its ends first.
    - name: counts each step of a scale as 1
      answer: '[[rise : decimal]]'
      feedback: Each step up the side is worth [[step]]. Use the numbers on the axis.
    - name: gives the change in y alone
      answer: '[[abs(10*m)]]'
      feedback: That is the change along the whole line. Divide it by the distance across.

- id: two_way_tables_cell
  name: Fill in a two-way table
  template:
    count: 10
    variables:
    - about, left, right from how they travel, Walk, Bus | which pet they prefer, Cat, Dog | which drink they prefer, Milk, Juice | which sport they prefer, Swim, Run
    - cells in 4 different draws of 4..25
    - a = item(cells, 1)
    - b = item(cells, 2)
    - c = item(cells, 3)
    - d = item(cells, 4)
    - gap in 1..4
    - row = if(gap < 3, a + b, c + d)
    - beside = row - item(cells, gap)
    task:
      observables:
      - parents: two_way_tables
        difficulty: easy
        question:
          type: number
          prompt: |
            Some people were asked [[about]]. Find the missing number.

            | Age | [[left]] | [[right]] | Total |
            |---|---|---|---|
            | Child | [[if(gap = 1, "?", a)]] | [[if(gap = 2, "?", b)]] | [[a + b]] |
            | Adult | [[if(gap = 3, "?", c)]] | [[if(gap = 4, "?", d)]] | [[c + d]] |
            | Total | [[a + c]] | [[b + d]] | [[sum(cells)]] |
          key: '[[item(cells, gap)]]'
          form: whole_number
          hint: Look along the row with the gap. What must it add up to?
          solution: |
            The row for [[if(gap < 3, "children", "adults")]] adds up to [[row]].

            $[[row]] - [[beside]] = [[item(cells, gap)]]$
    misconceptions:
    - name: adds instead of subtracting
      answer: '[[row + beside]]'
      feedback: The total already includes the [[beside]]. Subtract to find the other part.
    - name: uses the grand total for one group
      answer: '[[sum(cells) - beside]]'
      feedback: '[[sum(cells)]] is everyone. Use the total of that row.'

- id: two_way_tables_story
  name: Make a two-way table from facts
  template:
    count: 10
    variables:
    - left, right from pizza, pasta | milk, juice | golf, tennis | art, music
    - total in 40, 50, 60, 80
    - children in 2*total/5..3*total/5
    - a in 5..children - 5
    - c in 4..total - children - 4
    - d = total - children - c
    task:
      observables:
      - parents: two_way_tables
        difficulty: medium
        question:
          type: number
          prompt: |
            [[total]] people each choose [[left]] or [[right]].

            - [[children]] are children. The rest are adults.
            - [[a + c]] people choose [[left]].
            - [[a]] children choose [[left]].

            How many **adults** choose **[[right]]**?
          key: '[[d]]'
          form: whole_number
          hint: Draw a two-way table with totals. Fill in what you know.
          solution: |
            There are $[[total]] - [[children]] = [[c + d]]$ adults.

            $[[a + c]] - [[a]] = [[c]]$ adults choose [[left]].

            So $[[c + d]] - [[c]] = [[d]]$ adults choose [[right]].

            | Age | [[left : capital]] | [[right : capital]] | Total |
            |---|---|---|---|
            | Child | [[a]] | [[children - a]] | [[children]] |
            | Adult | [[c]] | **[[d]]** | [[c + d]] |
            | Total | [[a + c]] | [[total - a - c]] | [[total]] |
    misconceptions:
    - name: gives a total instead of one cell
      answer: '[[total - a - c]]'
      feedback: That is everyone who chooses [[right]]. Take away the children who do.
    - name: finds the wrong cell of the table
      answer: '[[c]]'
      feedback: Those adults choose [[left]]. The other adults choose [[right]].
    - name: subtracts the overlap twice
      answer: '[[d - a]]'
      when: d > a
      feedback: The [[a]] children who choose [[left]] are in both groups. You took them away twice.

- id: two_way_tables_percent
  name: Find a percentage within one group
  template:
    count: 10
    variables:
    - left, right from milk, juice | pizza, pasta | cats, dogs | tennis, football
    - children, adults from 20, 30 | 30, 20 | 40, 10 | 10, 40 | 80, 120 | 120, 80
    - tenths in 2 different draws of 1..9
    - a = children * item(tenths, 1) / 10
    - c = adults * item(tenths, 2) / 10
    - group, is_child from children, 1 | adults, 0
    - choice, is_left from [[left]], 1 | [[right]], 0
    - row = if(is_child, children, adults)
    - k = if(is_left, if(is_child, a, c), row - if(is_child, a, c))
    - column = if(is_left, a + c, children + adults - a - c)
    conditions: ['k > 1', 'row > 10']
    task:
      observables:
      - parents: two_way_tables
        difficulty: hard
        question:
          type: number
          prompt: |
            What percentage **of the [[group]]** prefer [[choice]]?

            | Age | [[left : capital]] | [[right : capital]] |
            |---|---|---|
            | Child | [[a]] | [[children - a]] |
            | Adult | [[c]] | [[adults - c]] |
          key: '[[100*k/row]]%'
          form: whole_number
          hint: First find how many [[group]] there are.
          solution: |
            There are $[[k]] + [[row - k]] = [[row]]$ [[group]], and [[k]] of them prefer [[choice]].

            $\frac{[[k]]}{[[row]]} = \frac{[[10*k/row]]}{10} = [[100*k/row]]\%$
    misconceptions:
    - name: uses the grand total for one group
      answer: '[[100*k/(children + adults) : decimal]]'
      feedback: That is out of everyone. Divide by the number of [[group]] only.
    - name: uses the column total for the row total
      answer: '[[100*k/column : decimal]]'
      when: (1000*k) % column = 0
      feedback: That is out of everyone who prefers [[choice]]. Divide by the number of [[group]].
    - name: gives the count for the percentage
      answer: '[[k]]'
      feedback: That is the number of [[group]] who prefer [[choice]]. Write it as a percentage of all the [[group]].
