export { readValues } from './figures';
