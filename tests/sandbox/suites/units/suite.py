import unittest

from units import empty, half


class Halves(unittest.TestCase):
    stock = [1, 2]  # noqa: RUF012

    @classmethod
    def setUpClass(cls):
        cls.four = half(8)

    def setUp(self):
        self.two = half(self.four)

    def test_set_up(self):
        self.assertEqual((self.four, self.two), (4, 2))

    def test_subtests(self):
        for number in (0, 2, 10):
            with self.subTest(number=number):
                self.assertEqual(half(number) * 2, number)

    def test_raises(self):
        with self.assertRaisesRegex(ValueError, "3 is odd"):
            half(3)

    def test_class_data_is_fresh(self):
        self.assertEqual(len(self.stock), 2)
        empty(self.stock)
        self.assertEqual(self.stock, [])

    @unittest.skip("not this term")
    def test_skipped(self):
        self.assertEqual(half(2), 5)

    @unittest.expectedFailure
    def test_expected_failure(self):
        self.assertEqual(half(2), 5)
